// Changes a few lines of Mermaid as it is bundled, so that it draws the same with less work.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";

const SHORTCUTS = JSON.stringify(resolve(import.meta.dirname, "mermaid-shortcuts.ts"));
const LODASH = resolve(import.meta.dirname, "mermaid-lodash.js");

/** Each pair is a piece of Mermaid's code, and what takes its place. */
const CHANGES = [
  [
    "return assignWithDepth_default({}, currentConfig);",
    "return shortcuts.copyConfig(currentConfig);",
  ],
  [
    "if (config2.dompurifyConfig) {",
    `const plain = config2.securityLevel === "strict" && !config2.dompurifyConfig && shortcuts.plainLabel(text);
    if (plain) return plain;
    if (config2.dompurifyConfig) {`,
  ],
  // Measuring an edge lays the page out, and only one look uses its length.
  [
    'const len = typeof pathNode.getTotalLength === "function" ?',
    'const len = edge.look === "neo" && typeof pathNode.getTotalLength === "function" ?',
  ],
  // A plain assignment is as safe as defining a property, unless the prototype has that name.
  ["if (Object.hasOwn(dst, key)) {", "if (!(key in dst) || Object.hasOwn(dst, key)) {"],
  ["if (!Object.hasOwn(dst, key)) {", "if (key in dst && !Object.hasOwn(dst, key)) {"],
  // Every function is given its name again whenever it is made, and only a stack trace shows that.
  [
    '(target, value) => __defProp(target, "name", { value, configurable: true });',
    "(target) => target;",
  ],
  // The original copies its list for each key.
  ["return [...res, prefix + el];", "return res.push(prefix + el), res;"],
];

/** Mermaid writes whole graphs out as JSON for these logs, even when they are off. The check's build drops them. */
const QUIET_LOG = /(?<=^\s*)log\.(trace|debug|info|warn)\(/gm;

export const mermaidSpeedups = ({ dropsLogs = false } = {}) => ({
  name: "mermaid-speedups",
  setup(plugin) {
    const unmade = new Set(CHANGES);
    plugin.onLoad({ filter: /mermaid\.core[\\/][\w-]+\.mjs$/ }, async ({ path }) => {
      let contents = await readFile(path, "utf8");
      for (const change of CHANGES.filter(([code]) => contents.includes(code))) {
        contents = contents.replace(...change);
        unmade.delete(change);
      }
      if (dropsLogs) contents = contents.replace(QUIET_LOG, "false && $&");
      if (contents.includes("shortcuts.")) contents += `import * as shortcuts from ${SHORTCUTS};`;
      return { contents };
    });
    plugin.onResolve({ filter: /^lodash-es$/ }, ({ importer }) =>
      importer.includes("dagre-d3-es") ? { path: LODASH } : undefined,
    );
    plugin.onEnd(() => ({
      errors: [...unmade].map(([code]) => ({ text: `This Mermaid does not have: ${code}` })),
    }));
  },
});

/** These are the parts that mermaid-check.ts has, of those that Mermaid loads on demand. */
const COMMON_PARTS = /\/((flow|sequence|state|class|er)Diagram|dagre)-[\w-]+\.mjs$/;

/** Leaves out the other parts, and what only they use of d3. Asking for one is an error. */
export const commonDiagramsOnly = {
  name: "common-diagrams-only",
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (path === "d3") return { path, namespace: "common" };
      if (kind !== "dynamic-import" || COMMON_PARTS.test(path)) return undefined;
      return { path: "missing", namespace: "common" };
    });
    plugin.onLoad({ filter: /./, namespace: "common" }, ({ path }) => ({
      contents:
        path === "d3"
          ? 'export * from "d3-selection"; export * from "d3-shape";'
          : 'throw new Error("This part of Mermaid is not in the check\'s build");',
      resolveDir: import.meta.dirname,
    }));
  },
};
