// Builds the files of one library in definitions.js.
import { build, transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { BUILTIN, moduleFile, packageFile, ROOT, scriptFile, shimFile } from "./paths.js";
import { explainErrors, explainErrorsPlugin } from "./react-errors.js";
import { withoutNode } from "./tailwind/without-node.js";

/**
 * @typedef {object} Built
 * @property {string} file Its path in the built folder.
 * @property {string | Uint8Array} contents
 * @property {string[]} [needs] The built files that it loads.
 * @property {string[]} [exports]
 * @property {string[]} [inputs] What it was made from, for the licences.
 */

/** Other libraries must import these modules, and not bundle a copy. */
const SHARED = `react react/jsx-runtime react-dom react-dom/client katex recharts react-hook-form
  react-day-picker sonner zod/v4/core`.split(/\s+/);
const GLOBALS = { react: "React", "react-dom": "ReactDOM" };

const OPTIONS = {
  absWorkingDir: ROOT,
  outdir: "built",
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  target: "safari16",
  jsx: "automatic",
  legalComments: "none",
  loader: { ".css": "text" },
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "error",
};

const reexport = (file) =>
  `export * from "${BUILTIN}${file}";\nexport { default } from "${BUILTIN}${file}";\n`;

/** Serves `entry:<name>` from `sources`. */
const entries = (sources) => ({
  name: "entries",
  setup(plugin) {
    plugin.onResolve({ filter: /^entry:/ }, ({ path }) => ({ path, namespace: "entry" }));
    plugin.onLoad({ filter: /./, namespace: "entry" }, ({ path }) => ({
      contents: sources[path.slice("entry:".length)],
      resolveDir: ROOT,
    }));
  },
});

/** Leaves shared modules out of a library's bundles, as imports of their built files. */
const sharedModules = (library) => ({
  name: "shared-modules",
  setup(plugin) {
    plugin.onResolve({ filter: /^\/\.vitrine\// }, ({ path }) => ({ path, external: true }));
    plugin.onResolve({ filter: /^[a-z]/ }, ({ path, importer, kind }) => {
      const isOwn = path in library.modules;
      if (isOwn ? !importer.includes("node_modules") : !SHARED.includes(path)) return undefined;
      const file = moduleFile(isOwn ? library : {}, path);
      // `require` cannot load an ES module, so it gets a bundled one that passes the exports on.
      if (kind === "require-call") return { path: file, namespace: "required" };
      return { path: BUILTIN + file, external: true };
    });
    plugin.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `import library from "${BUILTIN}${path}"; module.exports = library;`,
    }));
  },
});

const sharedGlobals = {
  name: "shared-globals",
  setup(plugin) {
    plugin.onResolve({ filter: /^react(-dom)?$/ }, ({ path }) => ({ path, namespace: "global" }));
    plugin.onLoad({ filter: /./, namespace: "global" }, ({ path }) => ({
      contents: `module.exports = window.${GLOBALS[path]};`,
    }));
  },
};

/** Module CDNs give most packages a default export, and pages count on it. */
function withDefault(source, file) {
  if (/\bdefault\b/.test(source)) return source;
  return `${source}\nimport * as all from "${BUILTIN}${file}"; export default all;`;
}

/** @returns {Promise<Built[]>} */
async function buildModules(library) {
  const specifiers = Object.keys(library.modules ?? {});
  if (specifiers.length === 0) return [];
  const sources = Object.fromEntries(
    specifiers.map((specifier) => {
      const file = moduleFile(library, specifier);
      return [file, withDefault(library.modules[specifier].source, file)];
    }),
  );
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    entryPoints: Object.keys(sources).map((file) => ({
      in: `entry:${file}`,
      out: file.slice(0, -".js".length),
    })),
    format: "esm",
    splitting: !library.unsplit,
    publicPath: BUILTIN,
    chunkNames: `chunks/${library.installed ?? library.name}/[hash]`,
    plugins: [
      entries(sources),
      sharedModules(library),
      explainErrorsPlugin,
      withoutNode,
      ...(library.plugins ?? []),
    ],
  });
  const built = outputFiles.map(({ path, contents }) => {
    const file = relative(resolve(ROOT, OPTIONS.outdir), path).replaceAll("\\", "/");
    const { imports, exports, inputs } = metafile.outputs[`${OPTIONS.outdir}/${file}`];
    const needs = imports
      .map((imported) => imported.path.replace(/^(built|\/\.vitrine\/builtin)\//, ""))
      .concat(library.needs ?? [])
      .filter((needed) => needed !== file);
    return { file, contents, needs, exports, inputs: Object.keys(inputs) };
  });
  const shims = (library.unrouted ? [] : specifiers).map((specifier) => {
    const file = moduleFile(library, specifier);
    return { file: shimFile(library, specifier), contents: reexport(file), needs: [file] };
  });
  return [...built, ...shims];
}

async function copied(path) {
  const text = (await readFile(path, "utf8")).replace(/^\/\/# sourceMappingURL=.*$/m, "");
  if (/react(-dom)?\.production/.test(path)) return explainErrors(text);
  return path.includes("examples") ? (await transform(text, { minify: true })).code : text;
}

/** @returns {Promise<Built>} */
async function buildScript(library, name, { copy = [], source, global, plugins = [], needs }) {
  const inputs = copy.map((path) => packageFile(library, path));
  const parts = await Promise.all(inputs.map(copied));
  if (source) {
    // The global is a plain object, because plugins add to it.
    const script = global
      ? `import * as all from "entry:exports"; window.${global} = { ...all };`
      : source;
    const { outputFiles, metafile } = await build({
      ...OPTIONS,
      entryPoints: [{ in: "entry:script", out: name }],
      format: "iife",
      plugins: [entries({ script, exports: source }), sharedGlobals, withoutNode, ...plugins],
    });
    parts.push(outputFiles[0].text);
    inputs.push(...Object.keys(metafile.inputs));
  }
  return { file: scriptFile(library, name), contents: `${parts.join("\n;")}\n`, inputs, needs };
}

/** @returns {Promise<Built[]>} */
export async function buildLibrary(library) {
  const scripts = Object.entries(library.scripts ?? {});
  const built = await Promise.all([
    buildModules(library),
    ...scripts.map(([name, script]) => buildScript(library, name, script)),
  ]);
  return built.flat();
}

/** KaTeX's stylesheet, with its fonts in the one format that every webview reads. */
export async function buildKatexStyles() {
  const katex = { name: "katex" };
  const needs = [];
  const css = await readFile(packageFile(katex, "dist/katex.min.css"), "utf8");
  const contents = css.replace(/src:url\((fonts\/[^)]+\.woff2)\)[^;}]*/g, (_, font) => {
    needs.push(font);
    return `src:url(${BUILTIN}${font}) format("woff2")`;
  });
  const fonts = needs.map(async (file) => ({
    file,
    contents: await readFile(packageFile(katex, `dist/${file}`)),
  }));
  return [{ file: "katex.css", contents, needs }, ...(await Promise.all(fonts))];
}
