import { Root } from "@radix-ui/react-label";
import { styled } from "./styled";

export const Label = styled(Root, "text-sm font-medium leading-none peer-disabled:opacity-60");
