import { build } from "esbuild";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { shielded } from "./shield.js";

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
  build({
    ...shared,
    entryPoints: { likeness: here("../likeness/main.ts") },
    globalName: "likeness",
  }),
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
