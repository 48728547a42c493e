import { createLucideIcon, type IconNode, type LucideIcon } from "lucide-react";

export { createLucideIcon, Icon } from "lucide-react";

const made = new Map<string, LucideIcon>();

/** Makes an icon from its entry in the list that icons.js writes. Its aliases are one component. */
export function icon(name: string, shapes: IconNode): LucideIcon {
  const component = made.get(name) ?? createLucideIcon(name, shapes);
  made.set(name, component);
  return component;
}
