// How like Vitrine's own pictures the Office files look in LibreOffice, and how a deck's export grows.
import { diffArrays } from "diff";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { PNG } from "pngjs";
import { output } from "../support/processes.js";
import { Vitrine } from "../support/vitrine.js";
import { report, sum, timed, typical } from "./measuring.js";

const inTests = (path) => resolve(import.meta.dirname, "..", path);
const DECKS = [
  "fixtures/powerpoint/review.html",
  "cases/decks/shadow-stage.html",
  "cases/decks/sliding-track.html",
  "cases/decks/react-state.jsx",
].map(inTests);
const REPORTS = ["bench/section.md", "../README.md", "../docs/architecture.md"].map(inTests);
/**
 * Slides are compared in this many squares across. That is strict: a lone word that is one or two
 * pixels out of place loses about a quarter of its score.
 */
const SQUARES = 160;

/** Has LibreOffice print an Office file, and returns the PDF's path. */
async function printed(desktop, path) {
  const folder = desktop.makeFolder("printed");
  const profile = `-env:UserInstallation=file://${join(desktop.folder, "libreoffice")}`;
  const env = { ...desktop.env, PATH: process.env.PATH };
  const args = [profile, "--headless", "--convert-to", "pdf", "--outdir", folder, path];
  await output("soffice", args, { env });
  return join(folder, basename(path).replace(/\w+$/, "pdf"));
}

/** Returns the mean colour of each square of a PNG. */
function squaresOf(path, rows) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const sums = Array.from({ length: SQUARES * rows }, () => [0, 0, 0, 0]);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const square =
        sums[Math.floor((y * rows) / height) * SQUARES + Math.floor((x * SQUARES) / width)];
      for (const channel of [0, 1, 2]) square[channel] += data[(y * width + x) * 4 + channel];
      square[3]++;
    }
  }
  return sums.map(([red, green, blue, count]) => [red / count, green / count, blue / count]);
}

const distance = (one, other) => Math.hypot(...one.map((value, channel) => value - other[channel]));

/**
 * Returns 100 for the same picture, and 0 for one that is no nearer than an empty slide of the
 * right colour. Most of a slide is background, which would flatter a plain count of pixels.
 */
function likeness(originalPath, copyPath) {
  const { width, height } = PNG.sync.read(readFileSync(originalPath));
  const rows = Math.round((SQUARES * height) / width);
  const [original, copy] = [originalPath, copyPath].map((path) => squaresOf(path, rows));
  const middle = (channel) => original.map((colour) => colour[channel]).sort((a, b) => a - b);
  const ground = [0, 1, 2].map((channel) => middle(channel)[original.length >> 1]);
  const error = sum(original.map((colour, index) => distance(colour, copy[index])));
  const content = sum(original.map((colour) => distance(colour, ground)));
  return 100 * Math.max(0, 1 - error / content);
}

async function deckLikeness(desktop, vitrine, path) {
  const { id } = await vitrine.json("publish", path, "--new", "--no-open", "--no-tryout");
  const { slides } = await vitrine.json("show", id);
  const [file, original, copy] = ["deck.pptx", "own.png", "copy"].map((name) =>
    join(desktop.folder, name),
  );
  await vitrine.json("export", id, file);
  const pdf = await printed(desktop, file);
  const scores = [];
  for (let slide = 1; slide <= slides; slide++) {
    await vitrine.json("export", id, original, "--slide", slide);
    const page = ["-f", slide, "-l", slide, "-singlefile"];
    await output("pdftoppm", ["-png", "-r", 192, ...page, pdf, copy]);
    scores.push(likeness(original, `${copy}.png`));
  }
  return sum(scores) / slides;
}

async function wordsOf(pdf) {
  const text = await output("pdftotext", ["-raw", pdf, "-"]);
  return text.normalize("NFKC").match(/\p{L}{2,}/gu) ?? [];
}

/** Word breaks lines and pages itself, so this counts the PDF's words that it has in their order. */
async function reportLikeness(desktop, vitrine, path) {
  const { id } = await vitrine.json("publish", path, "--new", "--no-open", "--no-tryout");
  const [own, file] = ["own.pdf", "report.docx"].map((name) => join(desktop.folder, name));
  for (const out of [own, file]) await vitrine.json("export", id, out);
  const [original, copy] = [await wordsOf(own), await wordsOf(await printed(desktop, file))];
  const kept = diffArrays(original, copy).filter(({ added, removed }) => !added && !removed);
  return (100 * sum(kept.map(({ count }) => count))) / original.length;
}

/** Returns the first deck, with its slides repeated until there are `count`. */
function deckOf(count) {
  const source = readFileSync(DECKS[0], "utf8");
  const slides = source.replace(" active", "").match(/<section[^]*?<\/section>/g);
  const repeated = Array.from({ length: count }, (_, index) =>
    slides[index % slides.length].replace(/<\/h[12]>/, ` ${index + 1}$&`),
  );
  const markup = repeated.join("").replace('"slide"', '"slide active"');
  return source.replace(/<section[^]*<\/section>/, () => markup);
}

export async function office({ desktop }) {
  const vitrine = new Vitrine(desktop);
  for (const path of DECKS) {
    const score = await deckLikeness(desktop, vitrine, path);
    report(
      `PowerPoint, likeness of ${basename(path)}`,
      score,
      100,
      "%",
      { least: 0.8 },
      100 / score,
    );
  }
  for (const path of REPORTS) {
    const score = await reportLikeness(desktop, vitrine, path);
    report(
      `Word, words in order of ${basename(path)}`,
      score,
      100,
      "%",
      { least: 0.9 },
      100 / score,
    );
  }
  const times = [];
  for (const count of [30, 10]) {
    const id = await vitrine.publish(deckOf(count));
    times.push(await typical(() => timed(() => vitrine.json("export", id, "long.pptx")), 1));
  }
  report("PowerPoint, 30 slides against 10", ...times, "ms", { most: 3.5 });
}
