// Builds ui/dist/libraries from the packages in node_modules.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildKatexStyles, buildLibrary } from "./bundle.js";
import { catalog } from "./catalog.js";
import { iconList } from "./icons.js";
import { ROOT } from "./paths.js";
import { licences } from "./licences.js";
import { libraries } from "./definitions.js";

const OUT = resolve(ROOT, "ui/dist/libraries");
const REACT = resolve(import.meta.dirname, "../react");
const STAMP = resolve(ROOT, "node_modules/.cache/vitrine-libraries");

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile())
    .sort();

const contentsOf = (path) => (fs.existsSync(path) ? fs.readFileSync(path) : Buffer.alloc(0));

/**
 * Returns a hash that changes with the sources, the installed packages or the last build's catalog.
 */
function fingerprint() {
  const hash = createHash("sha256");
  const others = [resolve(ROOT, "package-lock.json"), join(OUT, "index.json")];
  for (const path of [...filesIn(import.meta.dirname), ...filesIn(REACT), ...others]) {
    hash.update(path).update(contentsOf(path));
  }
  return hash.digest("hex");
}

/** Replaces a file atomically, since a running app may be reading it. */
function replace(path, contents) {
  if (fs.existsSync(path) && fs.readFileSync(path).equals(Buffer.from(contents))) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  fs.writeFileSync(partial, contents);
  fs.renameSync(partial, path);
}

async function buildAll() {
  const built = (await Promise.all([...libraries.map(buildLibrary), buildKatexStyles()])).flat();
  const files = [
    ...built,
    { file: "react.html", contents: fs.readFileSync(join(REACT, "react.html")) },
    { file: "icons.txt", contents: iconList() },
    { file: "LICENSES.txt", contents: licences(built.flatMap(({ inputs = [] }) => inputs)) },
    { file: "index.json", contents: JSON.stringify(catalog(libraries, built)) },
  ];
  for (const { file, contents } of files) replace(join(OUT, file), contents);
  const wanted = new Set(files.map(({ file }) => join(OUT, file)));
  for (const path of filesIn(OUT)) if (!wanted.has(path)) fs.rmSync(path);
}

if (contentsOf(STAMP).toString() !== fingerprint()) {
  await buildAll();
  replace(STAMP, fingerprint());
}
