import { styled } from "./styled";

export const Skeleton = styled("div", "rounded-md bg-muted motion-safe:animate-pulse");
