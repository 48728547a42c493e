// Tailwind's start is slow in an engine that has just met its code. These edits give its three
// costliest functions a short way for the usual input, with the same result.

/** Each edit replaces a text in one of Tailwind's files. `$&` stands for that text. */
const EDITS = {
  // PostCSS is run over each rule only to undo nesting, which few have.
  "parseObjectStyles.js": [
    "return styles.flatMap((style)=>{",
    `$&
      const isPlain = (node) => node.type === "decl" || node.name === "defaults";
      const { nodes } = _postcssjs.default.parse(style);
      if (nodes.every((node) => node.type === "rule" && node.nodes.every(isPlain))) return nodes;`,
  ],
  "setupContextUtils.js": [
    "function getClasses(selector, mutate) {",
    String.raw`$& if (/^\.[\w-]+$/.test(selector)) return [selector.slice(1)];`,
  ],
  // The original makes and merges an object for each colour, once for every utility.
  "flattenColorPalette.js": [
    "const _default = flattenColorPalette;",
    `const _default = (colors) => {
      const flat = {};
      for (const [name, value] of Object.entries(colors ?? {})) {
        if (typeof value !== "object") flat[name] = value;
        else for (const [shade, colour] of Object.entries(_default(value))) {
          flat[shade === "DEFAULT" ? name : name + "-" + shade] = colour;
        }
      }
      return flat;
    };`,
  ],
};

/** Returns the code of one of Tailwind's files, with its edit if it has one. */
export function withShortcuts(name, code) {
  const [text, replacement] = EDITS[name] ?? [];
  if (!text) return code;
  if (!code.includes(text)) throw new Error(`Tailwind's ${name} no longer has: ${text}`);
  return code.replace(text, replacement);
}
