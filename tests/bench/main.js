// Measures a release build beside its baselines:
// main.js [--only PART,...] [--kinds KIND,...] [--runs N] [--verbose] [CLONE ... | PAGE ...]
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Desktop } from "../support/x-desktop.js";
import { exporting, sizes } from "./exporting.js";
import { Framebuffer } from "./framebuffer.js";
import { example, report } from "./measuring.js";
import { office } from "./office.js";
import { idle, memory } from "./resources.js";
import { KINDS, MissingClones, readPage, readSample } from "./sample.js";
import { republishing, scale } from "./scale.js";
import { launching, publishing } from "./speed.js";
import { streaming } from "./streaming.js";
import { syncing } from "./syncing.js";
import { overlapping, verdicts } from "./verdicts.js";

function markdown() {
  const [revised, unseen] = JSON.parse(spawnSync(example("markdown")).stdout);
  for (const [what, [short, long]] of Object.entries({ revised, unseen })) {
    report(`Markdown, 2,000 lines, ${what}, against 50 ms`, short, 50, "ms", { most: 1 });
    report(`Markdown, ten times the text, ${what}`, long, short, "ms", { most: 12 });
  }
}

const PARTS = {
  exporting,
  verdicts,
  publishing,
  overlapping,
  streaming,
  sizes,
  launching,
  memory,
  idle,
  scale,
  syncing,
  republishing,
  markdown,
  office,
};
const BUILT_IN = ["first", "second"].map((name) => resolve(`ui/sample/${name}.html`));

/** The names in a list with commas, each of which must be a key of `known`. */
function namesIn(list, known) {
  const names = list.split(",");
  const unknown = names.find((name) => !(name in known));
  if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(known).join(", ")}`);
  return names;
}

const options = {
  only: { type: "string", default: Object.keys(PARTS).join() },
  kinds: { type: "string", default: Object.keys(KINDS).join() },
  runs: { type: "string", default: "3" },
  verbose: { type: "boolean", default: false },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [parts, kinds] = [namesIn(values.only, PARTS), namesIn(values.kinds, KINDS)];
if (!/^[1-9]\d*$/.test(values.runs)) throw new Error("--runs takes a whole number from 1");

const given = positionals.map((path) => resolve(process.env.CALLED_IN ?? ".", path));
const clones = given.filter((path) => statSync(path).isDirectory());
const own = given.filter((path) => !clones.includes(path)).map(readPage);
const ownHtml = own.filter(({ kind }) => kind === "html");

const settings = {
  runs: Number(values.runs),
  verbose: values.verbose,
  /** The text of some HTML pages, for the parts that need no sample. */
  pages: (ownHtml.length > 0 ? ownHtml : BUILT_IN.map(readPage)).map(({ text }) => text),
  /** The pages that were named, or else the public sample, of the kinds that a part can use. */
  sample(usable = kinds) {
    const wanted = kinds.filter((kind) => usable.includes(kind));
    if (own.length === 0) return readSample(clones, wanted);
    return own.filter(({ kind }) => wanted.includes(kind));
  },
};

for (const name of parts) {
  const desktop = new Desktop();
  const folder = desktop.makeFolder("screen");
  try {
    await desktop.start(["-fbdir", folder, "-nocursor"]);
    await PARTS[name]({ ...settings, desktop, framebuffer: new Framebuffer(folder) });
  } catch (error) {
    if (!(error instanceof MissingClones)) throw error;
    console.error(`The part "${name}" needs the public sample. ${error.message}`);
    process.exitCode = 1;
  } finally {
    await desktop.stop();
  }
}
