// The public pages that the benchmark measures. They belong to their authors, so sample.tsv lists
// them by git blob, and they are read from clones.
//
// They come from the model-written files of five repositories that work outside any sandbox. Each
// repository's files are ranked by size and cut into equal groups, and the largest file of each
// group is taken. That gives twelve of each kind, which include each repository's largest.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";

/** Each kind of page, with what a row of the report calls it. */
export const KINDS = { html: "HTML", react: "React", markdown: "reports" };

const KIND_BY_EXTENSION = { ".jsx": "react", ".tsx": "react", ".md": "markdown" };

export class MissingClones extends Error {}

/** A page has a `name` for the report, a `kind`, a file `extension` and its `text`. */
export function pageOf(name, text) {
  const extension = extname(name);
  return { name, kind: KIND_BY_EXTENSION[extension] ?? "html", extension, text };
}

export const readPage = (path) => pageOf(basename(path), readFileSync(path, "utf8"));

function readBlob(clones, blob) {
  for (const clone of clones) {
    const { status, stdout } = spawnSync("git", ["-C", clone, "cat-file", "blob", blob]);
    if (status === 0) return stdout.toString();
  }
  return null;
}

/** The sample's pages of these kinds. */
export function readSample(clones, kinds) {
  const [, ...lines] = readFileSync(join(import.meta.dirname, "sample.tsv"), "utf8")
    .trim()
    .split("\n");
  const missing = new Set();
  const pages = lines
    .map((line) => line.split("\t"))
    .filter(([kind]) => kinds.includes(kind))
    .map(([, repository, path, blob]) => {
      const text = readBlob(clones, blob);
      if (text === null) missing.add(`  git clone https://github.com/${repository}`);
      return pageOf(path, text);
    });
  if (missing.size === 0) return pages;
  const advice = "Name pages of your own, or make these clones and name their folders:";
  throw new MissingClones([advice, ...missing].join("\n"));
}
