import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./layout.js";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** A package's name and the licence files in its folder. */
export function notice(folder, { name, version, license } = manifestIn(folder)) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[sc]e|notice|copying)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").replaceAll("\r", "").trim());
  const heading = `${name} ${version}${typeof license === "string" ? ` (${license})` : ""}`;
  return [heading, ...texts.sort()].join("\n\n");
}

export const joinNotices = (notices) =>
  `${[...new Set(notices)].sort().join(`\n\n${"-".repeat(80)}\n\n`)}\n`;

/** The licence of every package that one of these files belongs to. */
export function licences(inputs) {
  const folders = inputs
    .map((path) => path.replaceAll("\\", "/").match(PACKAGE_FOLDER)?.[0])
    .filter((folder) => folder && !/^[a-z()-]{2,}:/.test(folder))
    .map((folder) => resolve(ROOT, folder));
  return joinNotices([...new Set(folders)].map((folder) => notice(folder)));
}
