import { Content, Portal } from "@radix-ui/react-popover";
import { floating } from "./floating";

export { Popover, PopoverAnchor, PopoverClose, PopoverTrigger } from "@radix-ui/react-popover";
export const PopoverContent = floating(Portal, Content, "w-72 p-4");
