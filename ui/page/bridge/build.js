import { build } from "esbuild";
import { resolve } from "node:path";

await build({
  entryPoints: { bridge: resolve(import.meta.dirname, "main.ts") },
  outdir: resolve(import.meta.dirname, "../../dist/page"),
  bundle: true,
  minify: true,
  target: "safari16",
  loader: { ".css": "text" },
});
