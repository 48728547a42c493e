import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPdf, readPng } from "../support/exports.js";
import { output } from "../support/processes.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

const CASES = resolve(import.meta.dirname, "../cases/decks");
const COLOURS = [
  [219, 234, 254],
  [220, 252, 231],
  [254, 226, 226],
];
const FRUIT = ["Apples", "Pears", "Plums"];
const NUMBERED = ["ONE", "TWO", "THREE"].map((word) => `SLIDE${word} Body of this slide.`);

const answers = {};

/** Publishes a case once, however many tests use it. */
const publish = (name) =>
  (answers[name] ??= vitrine.json(
    "publish",
    join(CASES, name),
    "--new",
    "--no-open",
    "--no-tryout",
  ));
const messages = ({ warnings = [] }) => warnings.map((warning) => warning.message ?? warning);
const aboutSlides = (answer) => messages(answer).filter((message) => /slide/i.test(message));

async function exported(id, name, ...flags) {
  const path = join(desktop.makeFolder("out"), name);
  return { path, answer: await vitrine.json("export", id, path, ...flags) };
}

/** Returns the colours in the four corners of a picture. */
function corners({ width, height, pixel }) {
  return [0, width - 1].flatMap((x) => [0, height - 1].map((y) => pixel(x, y)));
}

async function sheetAsPicture(path, sheet) {
  await output("pdftoppm", ["-png", "-r", "72", "-f", `${sheet}`, "-singlefile", path, path]);
  return readPng(`${path}.png`);
}

describe("each slide fills a sheet, with its own words and no others", () => {
  test.each([
    ["hidden-slides.html", NUMBERED, 16 / 9],
    ["sliding-track.html", NUMBERED, 16 / 9],
    ["own-print-styles.html", NUMBERED, 16 / 9],
    ["scroll-snap.html", ["Apples", "Pears More on pears", "Plums"], 16 / 9],
    ["stacked-cards.html", FRUIT, 4 / 3],
    ["shadow-stage.html", FRUIT, 16 / 9],
    ["autoplay-pile.html", FRUIT, 16 / 9],
    ["kiosk.html", FRUIT, 16 / 9],
    ["capped-frame.html", FRUIT, 16 / 9],
    ["buttons-under-frame.html", FRUIT, 16 / 9],
    ["reveals.html", ["Apples Bramley Cox", "Pears Comice", "Plums Damson Victoria"], 16 / 9],
    [
      "buttons-only.jsx",
      ["Apples They keep all winter.", "Pears They ripen indoors.", "Plums They make good jam."],
      16 / 9,
    ],
  ])("%s", async (name, words, shape) => {
    const published = await publish(name);
    expect(aboutSlides(published)).toEqual([]);
    const { path, answer } = await exported(published.id, "deck.pdf");
    expect(messages(answer)).toEqual([]);
    expect((await readPdf(path)).map((text) => text.replaceAll("• ", ""))).toEqual(words);
    const picture = await sheetAsPicture(path, 2);
    expect(picture.width / picture.height).toBeCloseTo(shape, 2);
    expect(corners(picture)).toEqual(Array(4).fill(COLOURS[1]));
  });
});

test("a deck that keeps its slide in React state is found, with no way back", async () => {
  const { id } = await publish("react-state.jsx");
  expect(await vitrine.json("show", id)).toMatchObject({ slides: 3 });
  const sheets = await readPdf((await exported(id, "deck.pdf")).path);
  expect(sheets).toEqual(["SLIDEONE 1/3", "SLIDETWO 2/3", "SLIDETHREE 3/3"].map(spacedAnyhow));
});

const spacedAnyhow = (text) => expect.stringMatching(`^${text.replace("/", " ?/ ?")}$`);

test("a picture of one slide skips the others, and has no margin around a scaled stage", async () => {
  const { id } = await publish("shadow-stage.html");
  const picture = readPng((await exported(id, "third.png", "--slide", 3)).path);
  expect(picture.width / picture.height).toBeCloseTo(16 / 9, 2);
  expect(corners(picture)).toEqual(Array(4).fill(COLOURS[2]));
});

test.each([
  ["reveals.html", "Start slowly.Then speed up."],
  ["shadow-stage.html", "Start slowly."],
  ["scroll-snap.html", "Start slowly."],
  ["autoplay-pile.html", "Start slowly."],
  ["buttons-only.jsx", "Start slowly."],
])("the speaker notes of %s reach PowerPoint", async (name, notes) => {
  const { path } = await exported((await publish(name)).id, "deck.pptx");
  const xml = await output("unzip", ["-p", path, "ppt/notesSlides/notesSlide1.xml"]);
  const text = xml.replace(/<[^>]*>|\r?\n/g, "");
  expect(text).toContain(notes);
  expect(text).not.toContain("Thank them.");
});

test.each([
  "not-a-deck.html",
  "not-carousel.html",
  "not-dashboard.html",
  "not-game.html",
  "not-landing-page.html",
  "not-quiz.html",
  "not-tabs.html",
])("%s is no deck, and raises no doubt", async (name) => {
  const published = await publish(name);
  expect(aboutSlides(published)).toEqual([]);
  expect((await vitrine.json("show", published.id)).slides ?? null).toBeNull();
});

test("the check and the export name the slide that overflows, and no other", async () => {
  const published = await publish("overflowing.html");
  const onlyTheSecond = [expect.stringMatching(/Slide 2 overflows at the bottom.*"Variety \d+"/)];
  expect(aboutSlides(published)).toEqual(onlyTheSecond);
  expect(messages((await exported(published.id, "deck.pdf")).answer)).toEqual(onlyTheSecond);
});

test.each([
  ["stops-short.html", /2 were reached, and the page holds 1 more/],
  ["unknown-key.html", /3 full-size panels, but no key or button led beyond the first/],
])("the export of %s says that slides may have been missed", async (name, doubt) => {
  const published = await publish(name);
  expect(aboutSlides(published)).toEqual([expect.stringMatching(doubt)]);
  const { answer } = await exported(published.id, "deck.pdf");
  expect(messages(answer)).toContainEqual(expect.stringMatching(doubt));
});

test("a long track keeps its slides in place while the far ones rest", async () => {
  const titles = [..."abcdefghijklmnopq"].map((letter) => `Topic ${letter}`);
  const slides = titles.map((title) => `<section><h1>${title}</h1></section>`).join("");
  const id = await vitrine.publish(`<!doctype html><title>Long</title>
    <style>
      body { margin: 0; overflow: hidden }
      main { display: flex }
      section { flex: 0 0 100vw; height: 100vh; background: linear-gradient(white, transparent) }
    </style>
    <main id="track">${slides}</main>
    <script>
      let at = 0;
      onkeydown = ({ key }) => {
        at = Math.min(at + (key === "ArrowRight"), ${titles.length - 1});
        track.style.transform = "translateX(" + at * -100 + "vw)";
      };
    </script>`);
  const { path } = await exported(id, "long.pdf");
  expect(await readPdf(path)).toEqual(titles);
  // A gradient from white to transparent is white all the way, and not grey in the middle.
  const { width, height, pixel } = await sheetAsPicture(path, 9);
  expect(Math.min(...pixel(width >> 1, height >> 1))).toBeGreaterThan(250);
});
