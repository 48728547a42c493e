import { build } from "esbuild";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { withCapturedGlobals } from "../shared/capture-globals.js";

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
  build({
    ...shared,
    entryPoints: {
      bridge: here("main.ts"),
      "stage-bridge": here("stage/main.ts"),
      "driven-bridge": here("../tryout/main.ts"),
      worker: here("workers/scope.ts"),
    },
  }),
  build({
    ...shared,
    entryPoints: { frame: here("faults/srcdoc-main.ts") },
    banner: { js: "const VITRINE_CONFIG={mode:document.currentScript.dataset.mode};" },
  }),
  build({
    ...shared,
    entryPoints: { recorder: here("../tryout/recorder.ts") },
    globalName: "recorder",
  }),
  build({
    ...shared,
    entryPoints: { indexeddb: here("indexeddb/main.ts") },
    globalName: "indexedDbBundle",
    plugins: [ownScheduler],
  }),
  build({ ...shared, entryPoints: { review: here("../review/main.ts") }, globalName: "review" }),
  build({ ...shared, entryPoints: { slides: here("../slides/main.ts") }, globalName: "slides" }),
  build({ ...shared, entryPoints: { find: here("../find/main.ts") }, globalName: "pageSearch" }),
  build({
    ...shared,
    entryPoints: { "mcp-app": here("../mcp-app/main.ts") },
    globalName: "mcpApp",
  }),
  // This output is the frozen page's bundle, which the bridge loads as page/likeness.js.
  build({
    ...shared,
    entryPoints: { likeness: here("../frozen-page/main.ts") },
    globalName: "frozenPage",
  }),
]);
await mkdir(shared.outdir, { recursive: true });
for (const { path, text } of builds.flatMap(({ outputFiles }) => outputFiles)) {
  await writeFile(path, withCapturedGlobals(text));
}
// No page's script runs beside this one, so its globals need no capturing.
await build({
  ...shared,
  entryPoints: { compare: here("../compare/main.ts") },
  format: "esm",
  write: true,
});
