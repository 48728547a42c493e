import { createLucideIcon, Icon, type IconNode } from "lucide-react";

/** Returns a function that gives an export of lucide-react, from the list that icons.js writes. */
export function iconPicker(list: string): (name: string) => unknown {
  const made = new Map<string, unknown>(Object.entries({ createLucideIcon, Icon }));
  return (name) => {
    if (made.has(name)) return made.get(name);
    const start = list.indexOf("[", list.indexOf(`<${name}>`));
    const [id, shapes]: [string, IconNode] = JSON.parse(
      list.slice(start, list.indexOf("|", start)),
    );
    // An icon's aliases are one component.
    if (!made.has(id)) made.set(id, createLucideIcon(id, shapes));
    return made.get(id);
  };
}
