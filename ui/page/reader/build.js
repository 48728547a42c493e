import { build } from "esbuild";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";

const here = import.meta.dirname;
const outdir = resolve(here, "../../dist/page");

const shared = { absWorkingDir: here, outdir, bundle: true, minify: true, target: "safari16" };

await build({
  ...shared,
  entryPoints: { reader: "main.ts", figure: "figure/main.ts" },
  external: ["/.vitrine/*"],
  loader: { ".css": "text" },
});
await build({
  ...shared,
  entryPoints: ["styles/reader.css", "styles/figure.css", "styles/fragment.css"],
  loader: { ".svg": "dataurl" },
});

// Indentation is dropped, because a diff repeats it on every row.
for (const name of await readdir(resolve(here, "templates"))) {
  const template = await readFile(resolve(here, "templates", name), "utf8");
  await writeFile(
    resolve(outdir, `${basename(name, ".jinja")}.html`),
    template.replace(/^ +/gm, ""),
  );
}
