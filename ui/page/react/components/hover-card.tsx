import { Content, Portal } from "@radix-ui/react-hover-card";
import { floating } from "./floating";

export { HoverCard, HoverCardTrigger } from "@radix-ui/react-hover-card";
export const HoverCardContent = floating(Portal, Content, "w-64 p-4");
