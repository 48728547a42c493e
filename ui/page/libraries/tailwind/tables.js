// Answers an import of `file?table` with Tailwind's table for the `config` and `css` that the file
// exports.
import { build } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { namedExports } from "../entry-sources.js";
import { withoutNode } from "./without-node.js";

const REACT = resolve(import.meta.dirname, "../../react");

/** Returns the source of the built-in components, whose classes the table should cover. */
export const componentSource = () =>
  readdirSync(REACT, { recursive: true })
    .filter((path) => path.endsWith(".tsx") || /^components.+\.ts$/.test(path))
    .sort()
    .map((path) => readFileSync(join(REACT, path), "utf8"))
    .join("\n");

/** Returns what these modules export, once they are bundled as they are for a page. */
export async function bundledExports(...paths) {
  const { outputFiles } = await build({
    stdin: { contents: paths.map(namedExports).join("\n"), resolveDir: import.meta.dirname },
    bundle: true,
    write: false,
    globalName: "exported",
    loader: { ".css": "text" },
    plugins: [withoutNode],
  });
  return new Function(`${outputFiles[0].text}return exported;`)();
}

async function tableModule(path) {
  const { tabulate, config, css } = await bundledExports(path, "./tabulate.ts");
  const json = JSON.stringify(await tabulate(config, css, componentSource()));
  // An engine reads JSON faster than it does the same value as code.
  return { contents: `export default JSON.parse(${JSON.stringify(json)});` };
}

export const tables = {
  name: "tailwind-tables",
  setup(plugin) {
    plugin.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) =>
      suffix === "?table" ? tableModule(path) : undefined,
    );
  },
};
