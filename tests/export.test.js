import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { useDesktop } from "./support/desktop.js";
import { readPdf, readPng } from "./support/exports.js";
import { page, TALL, tallPage } from "./support/pages.js";
import { Vitrine } from "./support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);
let id;

beforeAll(async () => {
  id = await vitrine.publish(
    page("Report", "<h1>An early draft</h1>"),
    tallPage("Report", "Harvest report", "The last word"),
  );
});

async function exported(artifact, name, ...flags) {
  const folder = desktop.makeFolder("out");
  await vitrine.json("export", artifact, join(folder, name), ...flags);
  expect(readdirSync(folder)).toEqual([name]);
  return join(folder, name);
}

test("a PNG is the whole page", async () => {
  const png = readPng(await exported(id, "report.png"));
  expect(png).toMatchObject({ width: 1280, height: TALL.height });
  expect(png.pixel(0, 0)).toEqual(TALL.top);
  expect(png.pixel(png.width - 1, png.height - 1)).toEqual(TALL.bottom);
});

test("--width lays the page out at that width", async () => {
  const png = readPng(await exported(id, "narrow.png", "--width", 480));
  expect(png).toMatchObject({ width: 480, height: TALL.height });
});

test("a PDF has pages, and words that can be selected", async () => {
  const pages = await readPdf(await exported(id, "report.pdf"));
  expect(pages.length).toBeGreaterThan(1);
  expect(pages[0]).toContain("Harvest report");
  expect(pages.slice(1).join(" ")).toContain("The last word");
});

test("--version exports an earlier version", async () => {
  expect(await readPdf(await exported(id, "draft.pdf", "--version", 1))).toEqual([
    "An early draft",
  ]);
});

test("an export shows what the page's scripts draw soon after it loads", async () => {
  const script = `<script>setTimeout(() => { note.textContent = "Drawn late"; }, 300)</script>`;
  const late = await vitrine.publish(page("Late", `<p id="note">Loading</p>${script}`));
  expect(await readPdf(await exported(late, "late.pdf"))).toEqual(["Drawn late"]);
});

test("a relative path starts from the caller's folder, and replaces the file there", async () => {
  const path = desktop.write("rapport d'été #1.pdf", "an earlier export");
  await vitrine.json("export", id, "rapport d'été #1.pdf");
  expect((await readPdf(path))[0]).toContain("Harvest report");
});
