import { build } from "esbuild";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";

const here = import.meta.dirname;
const outdir = resolve(here, "../../dist/page");

await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "main.ts", out: "reader" },
    { in: "figure/main.ts", out: "figure" },
    { in: "styles/reader.css", out: "reader" },
    { in: "styles/figure.css", out: "figure" },
    { in: "styles/fragment.css", out: "fragment" },
  ],
  outdir,
  bundle: true,
  minify: true,
  target: "safari16",
  external: ["/.vitrine/*"],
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
