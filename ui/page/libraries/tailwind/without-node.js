// Tailwind 3 is written for Node. Of all that it imports from there, the parts used here need only
// to read one file.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { packageFile } from "../paths.js";
import { withShortcuts } from "./shortcuts.js";

const preflight = () => readFileSync(packageFile({ name: "tailwindcss" }, "lib/css/preflight.css"));

export const withoutNode = {
  name: "tailwind-without-node",
  setup(plugin) {
    const isTailwind = (path) => /node_modules[\\/]@?tailwindcss/.test(path);
    plugin.onResolve({ filter: /^(fs|path|url|crypto)$/ }, ({ path, importer }) =>
      isTailwind(importer) ? { path, namespace: "node" } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "node" }, ({ path }) => ({
      contents:
        path === "fs"
          ? `exports.readFileSync = () => ${JSON.stringify(preflight().toString())};`
          : 'exports.join = () => "";',
    }));
    // Tailwind's log is dropped, since it only advises on content paths and renamed colours.
    plugin.onLoad({ filter: /tailwindcss[\\/]lib[\\/]util[\\/]log\.js$/ }, () => ({
      contents: "export const dim = String; export default { info() {}, warn() {}, risk() {} };",
    }));
    plugin.onLoad({ filter: /tailwindcss[\\/]lib[\\/].*\.js$/ }, ({ path }) => {
      const code = withShortcuts(basename(path), readFileSync(path, "utf8"));
      return { contents: `const process = { env: {} }, __dirname = "";${code}` };
    });
    // Three packages have each their own copy of this parser, at the same major version.
    plugin.onResolve({ filter: /^postcss-selector-parser$/ }, ({ path }) => ({
      path: createRequire(packageFile({ name: "tailwindcss" }, "package.json")).resolve(path),
    }));
  },
};
