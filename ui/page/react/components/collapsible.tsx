export { Collapsible, CollapsibleContent, CollapsibleTrigger } from "@radix-ui/react-collapsible";
