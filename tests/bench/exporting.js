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

/** Exports a PDF, and gives the time that the app's log has for the engine's printing. */
async function printingTime(vitrine, id) {
  const log = join(vitrine.home, "vitrine.log");
  truncateSync(log);
  await vitrine.json("export", id, "out.pdf");
  const prints = [...readFileSync(log, "utf8").matchAll(/capture took ([\d.]+)(\S+)/g)];
  if (prints.length === 0) throw new Error("The app's log has no time for a print");
  return sum(prints.map(([, amount, unit]) => amount * UNIT_MS[unit]));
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
    const times = { png: [], pdf: [], printing: [] };
    for (const page of pages) {
      const id = await publish(vitrine, page);
      for (const { format } of FORMATS) {
        const once = () => timed(() => vitrine.json("export", id, `out.${format}`));
        // Chromium cannot open the other kinds. They have no target, and get a third of the runs.
        times[format].push(await typical(once, kind === "html" ? runs : Math.ceil(runs / 3)));
      }
      if (kind === "html") times.printing.push(await printingTime(vitrine, id));
    }
    for (const { format, least } of FORMATS) {
      const [what, own] = [`${format.toUpperCase()} of ${label}`, times[format]];
      if (kind !== "html") reportTimes(bench, what, pages, own);
      else
        reportPages(bench, `${what}, against Chromium`, pages, own, baselines[format], { least });
    }
    if (kind !== "html") continue;
    reportTimes(bench, "Of a PDF, the engine's printing alone", pages, times.printing);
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
