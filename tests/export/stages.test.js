// Pages follow one another on a stage under one host name, and a check has a second stage.
import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPdf, readPng } from "../support/exports.js";
import { page } from "../support/pages.js";
import { output } from "../support/processes.js";
import { writeFiles } from "../support/verdicts.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

async function exported(id, name) {
  const path = desktop.write(name, "");
  await vitrine.json("export", id, path);
  return path;
}

/** Draws the first sheet of a PDF, with a pixel for each point. */
async function firstSheet(path) {
  await output("pdftoppm", ["-png", "-r", "72", "-singlefile", path, path]);
  return readPng(`${path}.png`);
}

const square = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9H0z" fill="${colour}"/></svg>`;

test("a page gets its own files, though the one before it had the same names", async () => {
  for (const [word, colour, pixel] of [
    ["apples", "#f00", [255, 0, 0]],
    ["plums", "#00f", [0, 0, 255]],
  ]) {
    const files = {
      "index.html": `<link rel=stylesheet href=a.css><img src=a.svg><div></div><p id=note></p>
        <script src=a.js></script><script type=module src=b.js></script>`,
      "a.css": `img, div { display: block; width: 100%; height: 200px } p::after { content: " ${word}" }
        @media print { div { background: url(print.svg) 0 0 / cover } }`,
      "a.js": `note.append("${word}")`,
      "b.js": `note.append(" ${word}")`,
      "a.svg": square(colour).replace("<svg", `<svg viewBox="0 0 9 9" preserveAspectRatio="none"`),
      "print.svg": square(colour),
    };
    const { id } = await vitrine.json("publish", writeFiles(vitrine, files), "--new", "--no-open");
    const path = await exported(id, `${word}.pdf`);
    expect(await readPdf(path)).toEqual([`${word} ${word} ${word}`]);
    const sheet = await firstSheet(path);
    expect([sheet.pixel(200, 90), sheet.pixel(200, 220)]).toEqual([pixel, pixel]);
  }
});

test("a PDF holds only the glyphs that it shows, also of text in a faded box", async () => {
  const style = "margin: 0; font: 200px/1 DejaVu Sans";
  const body = `<p style="${style}">█é</p><p style="${style}; opacity: 0.5"><span>▇</span><b>ü</b></p>`;
  const path = await exported(await vitrine.publish(page("Glyphs", body)), "glyphs.pdf");
  expect(statSync(path).size).toBeLessThan(30_000);
  expect(await readPdf(path)).toEqual(["█é ▇ü"]);
  const sheet = await firstSheet(path);
  expect(sheet.pixel(90, 100)).toEqual([0, 0, 0]);
  expect(sheet.pixel(90, 240)[0]).toBeCloseTo(127, -1);
});

test("a PDF holds a font once, whatever colours its text has", async () => {
  const line = ([glyph, colour]) =>
    `<p style="margin: 0; font: 200px/1 DejaVu Sans; color: ${colour}">${glyph}</p>`;
  const body = Object.entries({ "█": "#f00", "▇": "#00f" }).map(line).join("");
  const path = await exported(await vitrine.publish(page("Colours", body)), "colours.pdf");
  const files = [...readFileSync(path, "latin1").matchAll(/\/FontFile2 (\d+)/g)];
  expect(new Set(files.map(([, id]) => id)).size).toBe(1);
  expect(statSync(path).size).toBeLessThan(30_000);
  const sheet = await firstSheet(path);
  expect(sheet.pixel(90, 100)).toEqual([255, 0, 0]);
  expect(sheet.pixel(90, 240)).toEqual([0, 0, 255]);
});

test("a publish is checked while an export has the stage", async () => {
  // Only an export sends this event, and the work that it is given to wait for lasts ten seconds.
  const stall = "onbeforeprint = () => __vitrine.hold(new Promise(() => {})); onscroll = () => {};";
  const id = await vitrine.publish(page("Slow", `<p>On paper</p><script>${stall}</script>`));
  const exporting = exported(id, "slow.pdf");
  const broken = desktop.write("broken.html", page("Broken", "<p>Hi<script>nothing()</script>"));
  const checks = async () => {
    const verdicts = [];
    for (let turn = 0; turn < 3; turn++) verdicts.push(await vitrine.attempt(["check", broken]));
    return verdicts.map(({ answer }) => answer.errors[0].kind);
  };
  expect(await Promise.race([checks(), exporting])).toEqual(["runtime", "runtime", "runtime"]);
  expect(await readPdf(await exporting)).toEqual(["On paper"]);
});
