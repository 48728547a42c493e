// Defines what the check, in pages/src/check/light_imports.rs, needs to give a component only the
// icons that it imports.
import { createRequire } from "node:module";
import { localExports } from "./entry-sources.js";

const lucide = createRequire(import.meta.url)("lucide-react");

/** Writes a line for each icon: its exported names, a tab, and `["name",shapes]`. */
export function iconList() {
  const names = new Map();
  for (const [name, icon] of Object.entries(lucide)) {
    if (icon.render && name !== "Icon") names.set(icon, [...(names.get(icon) ?? []), name]);
  }
  const entries = [...names].map(([icon, aliases]) => {
    const { className, iconNode } = icon.render({}).props;
    const name = className.split(" ").at(-1).slice("lucide-".length);
    return `${aliases.join(" ")}\t${JSON.stringify([name, iconNode])}`;
  });
  return entries.join("\n");
}

/** @type {import("./definitions.js").Library} */
export const iconLibrary = {
  name: "icons",
  unrouted: true,
  modules: { "@vitrine/icon": { source: localExports("adapters/icon.ts") } },
};
