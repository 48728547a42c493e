// How long a publish takes to answer, alone and during a long export.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { output } from "../support/processes.js";
import { Vitrine } from "../support/vitrine.js";
import { chromiumTimes } from "./chromium.js";
import { reportPages, timed, typical } from "./measuring.js";
import { KINDS, pageOf } from "./sample.js";
import { publishNew, writeUnseen } from "./unseen.js";

const PARAGRAPH = pageOf("paragraph.html", "<!doctype html><title>Note</title><p>One paragraph.");
const ONE_LINE = pageOf("line.jsx", 'export default () => <p className="p-4">One line.</p>;');
const TARGETS = { html: 0.15, react: 0.4, markdown: 0.4 };

const LONG_PAGES = 300;
/** When a publish starts, as a share of the time that the export takes alone. */
const MOMENTS = [0.01, 0.1, 0.3, 0.5, 0.7];

function timeVerdict(vitrine, page, rest) {
  const path = writeUnseen(vitrine.desktop, page);
  return timed(() => publishNew(vitrine, path, page.name), rest);
}

export async function verdicts(bench) {
  const { desktop, runs } = bench;
  const sample = bench.sample();
  // Every row rests on these few short times, so they get more runs.
  const manyRuns = 3 * runs;
  const [baseline] = await chromiumTimes({ desktop, runs: manyRuns }, [PARAGRAPH], "--dump-dom");
  const vitrine = new Vitrine(desktop);
  const row = async (label, pages, most, count) => {
    const times = [];
    for (const page of pages) times.push(await typical(() => timeVerdict(vitrine, page), count));
    const baselines = pages.map(() => baseline);
    reportPages(bench, `Verdict on ${label}, against Chromium`, pages, times, baselines, { most });
  };
  await row("a paragraph", [PARAGRAPH], 0.06, manyRuns);
  for (const [kind, label] of Object.entries(KINDS)) {
    const pages = sample.filter((page) => page.kind === kind);
    if (pages.length === 0) continue;
    if (kind === "react") await row("one line of React", [ONE_LINE], TARGETS.react, manyRuns);
    await row(label, pages, TARGETS[kind], runs);
  }
}

function longReport() {
  const paragraph = `<p>${"The tide comes in twice a day, and later on each. ".repeat(10)}</p>`;
  const chapters = Array.from(
    { length: LONG_PAGES },
    (_, index) => `<h2 style="break-before: page">Chapter ${index + 1}</h2>${paragraph.repeat(6)}`,
  );
  return pageOf("long.html", `<!doctype html><title>Tides</title>${chapters.join("\n")}`);
}

export async function overlapping(bench) {
  const { desktop, runs } = bench;
  const vitrine = new Vitrine(desktop);
  const id = await publishNew(vitrine, writeUnseen(desktop, longReport()), "The long report");
  const exportLong = () => vitrine.json("export", id, "long.pdf");
  const exportMs = await typical(() => timed(exportLong), 1);
  const info = await output("pdfinfo", [join(desktop.folder, "long.pdf")]);
  const count = Number(info.match(/^Pages: +(\d+)/m)[1]);
  if (count < LONG_PAGES) throw new Error(`The long PDF has only ${count} pages`);
  console.log(`A PDF of ${count} pages takes ${Math.round(exportMs)} ms alone`);
  const alone = await typical(() => timeVerdict(vitrine, PARAGRAPH), 3 * runs);

  const during = async (share) => {
    let isExporting = true;
    await sleep(250);
    const exported = exportLong().finally(() => (isExporting = false));
    await sleep(share * exportMs);
    const overlaps = isExporting;
    const time = await timeVerdict(vitrine, PARAGRAPH, 0);
    await exported;
    // If the export was quicker this time, it had ended, and the publish must start sooner.
    return overlaps ? time : during(0.8 * share);
  };
  const times = [];
  for (const share of MOMENTS) times.push(await during(share));
  const moments = MOMENTS.map((share) => ({ name: `${Math.round(100 * share)}% into the export` }));
  const baselines = times.map(() => alone);
  reportPages(bench, "A publish during it, against alone", moments, times, baselines, { most: 3 });
}
