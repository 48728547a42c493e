// How long an export takes, and how large its file is.
import { readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Vitrine } from "../support/vitrine.js";
import { chromiumTimes } from "./chromium.js";
import { report, reportPages, reportTimes, sum, timed, typical } from "./measuring.js";
import { KINDS, pageOf } from "./sample.js";
import { publishNew, writeUnseen } from "./unseen.js";

const FORMATS = [
  { format: "png", flag: "--screenshot", least: 6 },
  { format: "pdf", flag: "--print-to-pdf", least: 4 },
];

/** These are the largest parts of a PDF's time, with their steps on the stage. */
const PDF_PARTS = {
  "loading the page": ["load", "settle"],
  "laying it out for paper": ["unroll", "showSlide", "printSlide"],
  "the engine's printing": ["capture"],
};

const SHORT_REPORT = `# How a page is published

A page is checked before it is stored, and one that fails becomes a draft.

\`\`\`mermaid
flowchart LR
  Page --> Check{Passes?}
  Check -- yes --> Version
  Check -- no --> Draft
\`\`\`
`;

const publish = (vitrine, page) =>
  publishNew(vitrine, writeUnseen(vitrine.desktop, page), page.name);

const UNIT_MS = { ns: 1e-6, µs: 1e-3, ms: 1, s: 1000 };

/** Exports a PDF, and gives the time that the app's log has for these steps of the stage. */
async function timeOfSteps(vitrine, id, steps) {
  const log = join(vitrine.home, "vitrine.log");
  truncateSync(log);
  await timed(() => vitrine.json("export", id, "out.pdf"));
  const entry = new RegExp(String.raw`\b(?:${steps.join("|")}) took ([\d.]+)(\S+)`, "g");
  const found = [...readFileSync(log, "utf8").matchAll(entry)];
  if (found.length === 0) throw new Error(`The app's log has no time for ${steps}`);
  return sum(found.map(([, amount, unit]) => amount * UNIT_MS[unit]));
}

export async function exporting(bench) {
  const { desktop, runs } = bench;
  const sample = bench.sample();
  const html = sample.filter(({ kind }) => kind === "html");
  const baselines = {};
  for (const { format, flag } of FORMATS)
    baselines[format] = await chromiumTimes(bench, html, flag);

  const vitrine = new Vitrine(desktop, { env: { VITRINE_LOG: "vitrine_core=debug" } });
  for (const [kind, label] of Object.entries(KINDS)) {
    const pages = sample.filter((page) => page.kind === kind);
    if (pages.length === 0) continue;
    const times = { png: [], pdf: [] };
    const parts = Object.entries(PDF_PARTS).map(([name, steps]) => ({ name, steps, times: [] }));
    for (const page of pages) {
      const id = await publish(vitrine, page);
      for (const { format } of FORMATS) {
        const once = () => timed(() => vitrine.json("export", id, `out.${format}`));
        // Chromium cannot open the other kinds. They have no target, and get a third of the runs.
        times[format].push(await typical(once, kind === "html" ? runs : Math.ceil(runs / 3)));
      }
      for (const part of kind === "html" ? parts : [])
        part.times.push(await timeOfSteps(vitrine, id, part.steps));
    }
    for (const { format, least } of FORMATS) {
      const [what, own] = [`${format.toUpperCase()} of ${label}`, times[format]];
      if (kind !== "html") reportTimes(bench, what, pages, own);
      else
        reportPages(bench, `${what}, against Chromium`, pages, own, baselines[format], { least });
    }
    if (kind !== "html") continue;
    for (const part of parts) reportTimes(bench, `Of a PDF, ${part.name}`, pages, part.times);
    const floors = pages.map((_, index) => sum(parts.map((part) => part.times[index])));
    reportPages(bench, "Those three alone", pages, floors, baselines.pdf, {
      least: 4,
      isPart: true,
    });
    const slower = times.png.filter((time, index) => time > baselines.png[index]).length;
    const verdict = slower === 0 ? "met" : "MISSED";
    console.log(`PNGs slower than Chromium's: ${slower} of ${pages.length} (none): ${verdict}`);
  }
}

export async function sizes({ desktop }) {
  const vitrine = new Vitrine(desktop);
  for (const [what, page, file, most] of [
    ["A PDF of two words", pageOf("words.html", "<p>Two words</p>"), "out.pdf", 100],
    ["An HTML file of a report with a diagram", pageOf("report.md", SHORT_REPORT), "out.html", 400],
  ]) {
    await vitrine.json("export", await publish(vitrine, page), file);
    report(what, statSync(join(desktop.folder, file)).size / 1000, most, "kB", { most: 1 });
  }
}
