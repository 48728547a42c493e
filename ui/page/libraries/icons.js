// Defines the module from which a component gets only the icons that it imports. The check sends
// it here, in pages/src/check/light_imports.rs.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const lucide = createRequire(import.meta.url)("lucide-react");

/** Writes every icon as `<Name><Alias>["name",shapes]|`, which is found without being parsed. */
export function iconList() {
  const names = new Map();
  for (const [name, icon] of Object.entries(lucide)) {
    if (icon.render && name !== "Icon") names.set(icon, `${names.get(icon) ?? ""}<${name}>`);
  }
  const entries = [...names].map(([icon, aliases]) => {
    const { className, iconNode } = icon.render({}).props;
    const name = className.split(" ").at(-1).slice("lucide-".length);
    return `${aliases}${JSON.stringify([name, iconNode])}|`;
  });
  return entries.join("");
}

const picker = JSON.stringify(resolve(import.meta.dirname, "adapters/icon-picker.ts"));

/** @type {import("./definitions.js").Library} */
export const iconLibrary = {
  name: "icons",
  unrouted: true,
  modules: {
    "@vitrine/icons": {
      source: `import { iconPicker } from ${picker};
        export const pick = iconPicker(${JSON.stringify(iconList())});`,
    },
  },
};
