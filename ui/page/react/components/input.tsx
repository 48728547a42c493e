import { FIELD, styled } from "./styled";

export const Input = styled(
  "input",
  `flex h-10 ${FIELD} file:mr-3 file:border-0 file:bg-transparent file:p-0 file:font-medium`,
);
