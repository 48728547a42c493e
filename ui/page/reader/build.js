import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";

const here = import.meta.dirname;
const outdir = resolve(here, "../../dist/page");

const shared = { absWorkingDir: here, outdir, bundle: true, minify: true, target: "safari16" };

/** A kept drawing is used only by a reader that would draw it in the same way. */
async function hashOfReader() {
  const hash = createHash("sha256");
  for (const folder of ["diagrams", "styles"]) {
    for (const name of (await readdir(resolve(here, folder))).sort()) {
      hash.update(await readFile(resolve(here, folder, name)));
    }
  }
  return hash.digest("hex").slice(0, 16);
}

await build({
  ...shared,
  define: { READER_HASH: JSON.stringify(await hashOfReader()) },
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
