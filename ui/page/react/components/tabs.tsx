import { Content, List, Root, Trigger } from "@radix-ui/react-tabs";
import { DISABLED, FOCUS_RING, styled } from "./styled";

export const Tabs = Root;
export const TabsList = styled(
  List,
  "inline-flex min-h-10 items-center justify-center rounded-lg bg-muted p-1 text-muted-foreground",
);
export const TabsTrigger = styled(
  Trigger,
  `inline-flex items-center justify-center whitespace-nowrap rounded-md px-3 py-1.5 text-sm font-medium
  data-[state=active]:bg-background data-[state=active]:text-foreground data-[state=active]:shadow-sm
  ${FOCUS_RING} ${DISABLED}`,
);
// A display class of the author's would otherwise show the panels that are hidden.
export const TabsContent = styled(Content, `mt-2 [&[hidden]]:hidden ${FOCUS_RING}`);
