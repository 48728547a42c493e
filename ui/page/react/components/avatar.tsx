import { Fallback, Image, Root } from "@radix-ui/react-avatar";
import { styled } from "./styled";

export const Avatar = styled(Root, "relative flex h-10 w-10 shrink-0 overflow-hidden rounded-full");
export const AvatarImage = styled(Image, "h-full w-full object-cover");
export const AvatarFallback = styled(Fallback, "grid h-full w-full place-items-center bg-muted");
