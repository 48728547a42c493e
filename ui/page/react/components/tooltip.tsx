import { Content, Portal, Provider, Root, type TooltipProps } from "@radix-ui/react-tooltip";
import { type ComponentProps, createContext, useContext } from "react";
import { floating } from "./floating";

const Provided = createContext(false);

export function TooltipProvider(props: ComponentProps<typeof Provider>) {
  return (
    <Provided.Provider value={true}>
      <Provider delayDuration={200} {...props} />
    </Provided.Provider>
  );
}

export function Tooltip(props: TooltipProps) {
  const tooltip = <Root {...props} />;
  return useContext(Provided) ? tooltip : <TooltipProvider>{tooltip}</TooltipProvider>;
}

export { TooltipTrigger } from "@radix-ui/react-tooltip";
export const TooltipContent = floating(Portal, Content, "px-3 py-1.5 text-sm");
