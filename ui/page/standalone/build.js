// Builds the three templates of an export. Each has its styles and its script inside it.
import { build } from "esbuild";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { withCapturedGlobals } from "../shared/capture-globals.js";

const here = import.meta.dirname;
const outdir = resolve(here, "../../dist/page");
const read = (path) => readFile(resolve(here, path), "utf8");
const readTemplate = async (name) => (await read(`templates/${name}.jinja`)).replace(/^ +/gm, "");

async function bundle(entry, finish = (code) => code) {
  const isStyle = entry.endsWith(".css");
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    write: false,
    bundle: true,
    minify: true,
    target: "safari16",
    supported: { "import-attributes": true },
    logOverride: { "unsupported-dynamic-import": "silent" },
    loader: { ".svg": isStyle ? "dataurl" : "text" },
  });
  const text = finish(outputFiles[0].text.trim());
  // After "<!--", the next "<script" in a script would hide the tag that ends it.
  return isStyle ? text : text.replaceAll("<!--", "\\x3c!--");
}

/** The runtime is a named function, so that it can pass its own source to a worker or a frame. */
const runtime = (code) => `function VITRINE_RUNTIME(VITRINE_CAPSULE,VITRINE_START){${code}}`;
/**
 * The comments have no script in a picture or a PDF, so they use the theme that the bridge sets.
 * Paper is light.
 */
const underBridgeTheme = (css) =>
  css.replaceAll("[data-theme=dark]", "[data-medium=png][data-vitrine-theme=dark]");
const verbatim = (text) => `{% raw %}${text}{% endraw %}`;

/** Each `[[name]]` in a template is replaced by the part of that name. */
const parts = {
  policy: (await read("policy.txt")).trim(),
  runtime: verbatim(runtime(await bundle("runtime/main.ts", withCapturedGlobals))),
  "reader.css": verbatim(await bundle("../reader/styles/reader.css")),
  "fragment.css": verbatim(await bundle("../reader/styles/fragment.css")),
  "holder.js": verbatim(await bundle("comments/holder.ts")),
  "annotated.css": verbatim(await bundle("comments/annotated.css")),
  "remarks.css": verbatim(underBridgeTheme(await bundle("comments/remarks.css"))),
  cards: await readTemplate("cards"),
  "guest-form": await readTemplate("guest-form"),
  "guest-pointing": await readTemplate("guest-pointing"),
};

await mkdir(outdir, { recursive: true });
for (const name of ["standalone", "annotated", "remarks"]) {
  const template = await readTemplate(name);
  const whole = template.replace(/\[\[([\w.-]+)\]\]/g, (_, part) => parts[part]);
  await writeFile(resolve(outdir, `${name}.html`), whole);
}
