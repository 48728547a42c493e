import { build } from "esbuild";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";

const here = (path) => resolve(import.meta.dirname, path);
const shared = {
  outdir: here("../../dist/page"),
  write: false,
  bundle: true,
  minify: true,
  target: "safari16",
  loader: { ".css": "text" },
};

const ownScheduler = {
  name: "own-scheduler",
  setup(bundle) {
    bundle.onResolve({ filter: /\/scheduling\.js$/ }, () => ({
      path: here("indexeddb/scheduling.ts"),
    }));
  },
};

/**
 * A page's own `const URL` or `class Map` would hide the browser's from the bridge too, so each
 * file first takes the browser's names that it uses into a scope of its own.
 */
function shielded(code) {
  const classes = code.match(/(?<=new |instanceof )[A-Z]\w{2,}|\b[A-Z][A-Za-z]{2,}(?=[.(])/g);
  const others = ["console", "dispatchEvent", "getSelection", "navigator", "performance"];
  const names = new Set([...classes, ...others].filter((name) => !/^IDB|_/.test(name)));
  return `"use strict";{const{${[...names]}}=globalThis;${code}}`;
}

const builds = await Promise.all([
  build({ ...shared, entryPoints: { bridge: here("main.ts"), worker: here("workers/scope.ts") } }),
  build({
    ...shared,
    entryPoints: { indexeddb: here("indexeddb/main.ts") },
    globalName: "standIn",
    plugins: [ownScheduler],
  }),
  build({ ...shared, entryPoints: { review: here("../review/main.ts") }, globalName: "review" }),
  build({ ...shared, entryPoints: { find: here("find/finder.ts") }, globalName: "finder" }),
]);
await mkdir(shared.outdir, { recursive: true });
for (const { path, text } of builds.flatMap(({ outputFiles }) => outputFiles)) {
  await writeFile(path, shielded(text));
}
// No page's script runs beside this one, so it needs no shield.
await build({
  ...shared,
  entryPoints: { compare: here("../compare/main.ts") },
  format: "esm",
  write: true,
});
