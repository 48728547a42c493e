// Answers two kinds of import. `file?script` gives a module as the text of a function that returns
// its exports. `file?table` gives Tailwind's table for the `config` and `css` that a module exports.
import { build } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { withoutNode } from "./without-node.js";

const REACT = resolve(import.meta.dirname, "../../react");

/** Returns the source of the built-in components, whose classes the table should cover. */
export const componentSource = () =>
  readdirSync(REACT, { recursive: true })
    .filter((path) => path.endsWith(".tsx") || /^components.+\.ts$/.test(path))
    .sort()
    .map((path) => readFileSync(join(REACT, path), "utf8"))
    .join("\n");

/** Returns the plugin, and a list that it fills with the files that went into the embedded code. */
export function embedded(options) {
  const inputs = [];

  async function functionBody(contents) {
    const { outputFiles, metafile } = await build({
      ...options,
      stdin: { contents, resolveDir: import.meta.dirname },
      format: "iife",
      globalName: "exported",
      plugins: [withoutNode],
    });
    inputs.push(...Object.keys(metafile.inputs));
    return `${outputFiles[0].text}return exported;`;
  }

  async function embed({ path, suffix }) {
    const exports = `export * from ${JSON.stringify(path)};`;
    if (suffix === "?script") return { contents: await functionBody(exports), loader: "text" };
    const body = await functionBody(`${exports} export * from "./tabulate.ts";`);
    const { tabulate, config, css } = new Function(body)();
    const json = JSON.stringify(await tabulate(config, css, componentSource()));
    // An engine reads JSON faster than it does the same value as code.
    return { contents: `export default JSON.parse(${JSON.stringify(json)});` };
  }

  const setup = (plugin) =>
    plugin.onLoad({ filter: /\.ts$/ }, (file) => (file.suffix ? embed(file) : undefined));
  return { plugin: { name: "embed", setup }, inputs };
}
