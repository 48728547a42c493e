// Writes the licences of the crates and the npm packages that a release is made from.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { joinNotices, notice } from "../../ui/page/libraries/licences.js";

const ask = (command) => JSON.parse(execSync(command, { maxBuffer: 2 ** 28 }));

const crates = ask("cargo metadata --locked --format-version 1 --filter-platform host-tuple")
  .packages.filter(({ source }) => source !== null)
  .map((crate) => notice(dirname(crate.manifest_path), crate));
const packages = ask('npm query ".prod:not(:root)"').map(({ path }) => notice(path));

writeFileSync(process.argv[2], joinNotices([...crates, ...packages]));
