// Defines every built-in library. The files, the import map and the CDN routes all come from here.
import { resolve } from "node:path";
import { commonDiagramsOnly, mermaidSpeedups } from "./adapters/mermaid-speedups.js";
import { componentLibraries } from "./components.js";
import { commonjs, localExports, namedExports, allExports } from "./entry-sources.js";
import { iconLibrary } from "./icons.js";
import { tables } from "./tailwind/tables.js";
import { currentThree, legacyThree } from "./three.js";

/**
 * @typedef {object} Library
 * @property {string} name Its name on npm and on the CDNs.
 * @property {string} [installed] Its folder in node_modules, if that differs.
 * @property {string} [cdnjs] Its name on cdnjs, if that differs.
 * @property {string} [home] A pattern for its own site, up to the path of a file.
 * @property {string} [versions] A pattern for the versions it stands in for. Default: its major.
 * @property {boolean} [versioned] Reached only by an address that names one of those versions.
 * @property {boolean} [unrouted] Reached only by a bare import.
 * @property {boolean} [unsplit] Its modules share too little code to be worth a request for it.
 * @property {boolean} [offered] Named to agents as an alternative to a library that is missing.
 * @property {Record<string, Module>} [modules] ES modules, by specifier.
 * @property {import("esbuild").Plugin[]} [plugins] What else its modules are bundled with.
 * @property {string[]} [needs] Built files that its modules load without importing them.
 * @property {Record<string, Script>} [scripts] Classic scripts, by file name.
 * @property {[pattern: string, file: string][]} [assets] Routes for other paths in the package.
 *
 * @typedef {object} Module
 * @property {string} source What to bundle.
 * @property {string} [at] A pattern for the path of the package's own ES build.
 * @property {string[]} [aliases] Other bare specifiers for it.
 *
 * @typedef {object} Script
 * @property {string} [at] A pattern for its path in the package, less `.js` or `.min.js`.
 * @property {boolean} [main] What a CDN serves for the bare package.
 * @property {string[]} [copy] Files of the package to start with.
 * @property {string} [source] What to bundle after those.
 * @property {string} [global] The name to give the exports of `source`.
 * @property {import("esbuild").Plugin[]} [plugins] What else `source` is bundled with.
 * @property {string[]} [needs] Built files that a version must keep along with it.
 */

const LODASH_PARTS = `camelCase capitalize chunk clamp cloneDeep countBy debounce get groupBy
  isEmpty isEqual keyBy mapValues maxBy mean meanBy memoize merge minBy omit orderBy pick random
  range sample sampleSize set shuffle sortBy startCase sum sumBy throttle times uniq uniqBy
  uniqueId zip`.split(/\s+/);

const D3_PARTS = `array axis brush chord color contour delaunay drag dsv ease force format geo
  hierarchy interpolate path polygon quadtree random scale scale-chromatic selection shape time
  time-format timer transition zoom`.split(/\s+/);

const REACT_BUILD = "(?:development|production|profiling)";

function katexExtension(name) {
  const at = `(?:dist/)?contrib/${name}`;
  return [`katex-${name}`, { at, copy: [`dist/contrib/${name}.min.js`] }];
}

/** @type {Library[]} */
export const libraries = [
  {
    name: "react",
    unsplit: true,
    offered: true,
    modules: {
      react: { source: commonjs("react") },
      "react/jsx-runtime": { source: localExports("adapters/jsx-runtime.ts") },
    },
    scripts: { react: { at: `umd/react\\.${REACT_BUILD}`, copy: ["umd/react.production.min.js"] } },
  },
  {
    name: "react-dom",
    unsplit: true,
    modules: {
      "react-dom": { source: commonjs("react-dom") },
      "react-dom/client": { source: commonjs("react-dom/client") },
      "react-dom/server": { source: commonjs("react-dom/server.browser") },
    },
    scripts: {
      "react-dom": {
        at: `umd/react-dom\\.${REACT_BUILD}`,
        copy: ["umd/react-dom.production.min.js"],
      },
    },
  },
  {
    name: "prop-types",
    modules: { "prop-types": { source: commonjs("prop-types") } },
    scripts: { "prop-types": { at: "prop-types", main: true, copy: ["prop-types.min.js"] } },
  },
  {
    name: "recharts",
    offered: true,
    modules: { recharts: { source: namedExports("recharts") } },
    // Recharts brings its own prop-types, whose tag pages often forget.
    scripts: {
      recharts: {
        at: "(?:umd/)?Recharts",
        main: true,
        copy: ["../prop-types/prop-types.min.js", "umd/Recharts.js"],
      },
    },
  },
  {
    name: "lucide-react",
    offered: true,
    modules: { "lucide-react": { source: namedExports("lucide-react") } },
    scripts: {
      "lucide-react": {
        at: "dist/umd/lucide-react",
        main: true,
        source: namedExports("lucide-react"),
        global: "LucideReact",
      },
    },
  },
  {
    name: "lucide",
    modules: { lucide: { source: namedExports("lucide"), at: "dist/esm/lucide\\.js" } },
    scripts: {
      lucide: { at: "(?:dist/)?(?:umd/)?lucide", main: true, copy: ["dist/umd/lucide.min.js"] },
    },
  },
  {
    name: "react-router-dom",
    offered: true,
    modules: {
      "react-router-dom": {
        source: localExports("../react/router.tsx"),
        aliases: ["react-router"],
      },
    },
    scripts: {
      "react-router-dom": {
        at: `(?:dist/)?(?:umd/)?react-router-dom\\.${REACT_BUILD}`,
        source: localExports("../react/router.tsx"),
        global: "ReactRouterDOM",
      },
    },
  },
  {
    name: "react-router",
    scripts: {
      "react-router": {
        at: `(?:dist/)?(?:umd/)?react-router\\.${REACT_BUILD}`,
        copy: ["dist/umd/react-router.production.min.js"],
      },
    },
  },
  {
    name: "@remix-run/router",
    scripts: { "remix-router": { at: "dist/router\\.umd", copy: ["dist/router.umd.min.js"] } },
  },
  {
    name: "framer-motion",
    offered: true,
    modules: {
      "framer-motion": { source: namedExports("framer-motion"), aliases: ["motion/react"] },
    },
    scripts: {
      "framer-motion": {
        at: "(?:dist/)?framer-motion(?:\\.dev|\\.umd)?",
        main: true,
        copy: ["dist/framer-motion.js"],
      },
    },
  },
  {
    name: "mathjs",
    offered: true,
    modules: { mathjs: { source: namedExports("mathjs") } },
    scripts: { mathjs: { at: "(?:lib/browser/)?math", main: true, copy: ["lib/browser/math.js"] } },
  },
  legacyThree,
  currentThree,
  {
    name: "tone",
    offered: true,
    modules: { tone: { source: namedExports("tone"), at: "build/esm/index\\.js" } },
    scripts: { tone: { at: "(?:build/)?Tone", main: true, copy: ["build/Tone.js"] } },
  },
  {
    name: "lodash",
    cdnjs: "lodash.js",
    offered: true,
    modules: {
      lodash: { source: commonjs("lodash"), aliases: ["lodash-es"] },
      ...Object.fromEntries(
        LODASH_PARTS.map((part) => [
          `lodash/${part}`,
          { source: `export { ${part} as default } from "/.vitrine/builtin/lodash.js";` },
        ]),
      ),
    },
    scripts: { lodash: { at: "lodash", main: true, copy: ["lodash.min.js"] } },
  },
  {
    name: "d3",
    home: "d3js\\.org",
    offered: true,
    modules: { d3: { source: namedExports("d3"), aliases: D3_PARTS.map((part) => `d3-${part}`) } },
    scripts: { d3: { at: "(?:dist/)?d3(?:\\.v7)?", main: true, copy: ["dist/d3.min.js"] } },
  },
  {
    name: "papaparse",
    cdnjs: "PapaParse",
    offered: true,
    modules: { papaparse: { source: commonjs("papaparse") } },
    scripts: { papaparse: { at: "papaparse", main: true, copy: ["papaparse.min.js"] } },
  },
  {
    name: "xlsx",
    home: "cdn\\.sheetjs\\.com/xlsx-(?:latest|0\\.[0-9.]+)/package",
    offered: true,
    modules: { xlsx: { source: namedExports("xlsx"), at: "xlsx\\.mjs", aliases: ["sheetjs"] } },
    scripts: {
      xlsx: {
        at: "(?:dist/)?xlsx(?:\\.full|\\.core|\\.mini)?",
        main: true,
        copy: ["dist/xlsx.full.min.js"],
      },
    },
  },
  {
    name: "chart.js",
    cdnjs: "Chart.js",
    offered: true,
    modules: {
      "chart.js": { source: namedExports("chart.js") },
      "chart.js/auto": { source: allExports("chart.js/auto") },
      "chart.js/helpers": { source: namedExports("chart.js/helpers") },
    },
    scripts: {
      chart: { at: "(?:dist/)?[Cc]hart(?:\\.umd)?", main: true, copy: ["dist/chart.umd.min.js"] },
    },
  },
  {
    name: "tailwindcss",
    home: "cdn\\.tailwindcss\\.com(?:/3(?:\\.[0-9]+)*)?",
    offered: true,
    scripts: {
      tailwind: { main: true, source: localExports("tailwind/cdn.ts"), plugins: [tables] },
    },
  },
  {
    name: "@tailwindcss/browser",
    cdnjs: "tailwindcss-browser",
    scripts: {
      "tailwind-4": { at: "(?:dist/)?index\\.global", main: true, copy: ["dist/index.global.js"] },
    },
  },
  {
    name: "@babel/standalone",
    cdnjs: "babel-standalone",
    offered: true,
    scripts: {
      babel: {
        at: "babel",
        main: true,
        copy: ["babel.min.js"],
        source: localExports("adapters/babel.ts"),
      },
    },
  },
  {
    name: "katex",
    cdnjs: "KaTeX",
    offered: true,
    modules: {
      // mhchem comes with it, so that `\ce` and `\pu` work in reports.
      katex: {
        source: `${allExports("katex")} import "katex/contrib/mhchem";`,
        at: "(?:dist/)?katex(?:\\.min)?\\.mjs",
        aliases: ["katex/contrib/mhchem"],
      },
      "katex/contrib/auto-render": {
        source: allExports("katex/contrib/auto-render"),
        at: "(?:dist/)?contrib/auto-render(?:\\.min)?\\.mjs",
      },
    },
    scripts: {
      katex: { at: "(?:dist/)?katex", main: true, copy: ["dist/katex.min.js"] },
      ...Object.fromEntries(["auto-render", "copy-tex", "mhchem"].map(katexExtension)),
    },
    assets: [
      ["(?:dist/)?katex(?:\\.min)?\\.css", "katex.css"],
      ["(?:dist/)?fonts/(KaTeX_[A-Za-z0-9-]+\\.woff2)", "fonts/${1}"],
    ],
  },
  {
    name: "mermaid",
    offered: true,
    plugins: [mermaidSpeedups()],
    modules: {
      mermaid: {
        source: allExports(resolve(import.meta.dirname, "adapters/mermaid.ts")),
        at: "(?:dist/)?mermaid\\.(?:esm|core)(?:\\.min)?\\.mjs",
      },
    },
    scripts: {
      mermaid: {
        at: "(?:dist/)?mermaid",
        main: true,
        copy: ["dist/mermaid.min.js"],
        source: localExports("adapters/mermaid-script.ts"),
      },
      "mermaid-check": {
        source: localExports("adapters/mermaid-check.ts"),
        plugins: [mermaidSpeedups({ dropsLogs: true }), commonDiagramsOnly],
        needs: ["mermaid.js"],
      },
    },
  },
  ...componentLibraries,
  iconLibrary,
  {
    name: "runtime",
    unrouted: true,
    modules: { "@vitrine/react": { source: localExports("../react/runtime.tsx") } },
    plugins: [tables],
    needs: ["scripts/theme-compiler.js"],
    scripts: {
      "theme-compiler": { source: localExports("../react/compiler.ts"), global: "__vitrineTheme" },
    },
  },
];
