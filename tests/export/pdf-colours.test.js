// A PDF's text is printed in stand-in colours for speed. None of them may reach the file.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPng } from "../support/exports.js";
import { page } from "../support/pages.js";
import { output } from "../support/processes.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

const [RED, GREEN, BLUE, ORANGE, BLACK] = ["#ff0000", "#008000", "#0000ff", "#ffa500", "#000000"];
const STYLES = `body { margin: 0; font: 60px/1.5 monospace }
  p, b, ::before, ::after { display: block; margin: 0; font-weight: normal }
  .red { color: red } .green { color: green } .blue { color: blue }`;
/** Most of each page's text is black, so black needs no stand-in. */
const BLACK_TEXT = `<footer style="margin-left: 200px">${"<span>a</span>".repeat(9)}</footer>`;
/** An edge is smoothed, and so has colours of its own for a row or two. */
const SHORTEST_RUN = 4;

/** Gives the colours, other than white, that a line down a sheet's first letters crosses. */
function coloursDown(path, x) {
  const { height, pixel } = readPng(path);
  const runs = [];
  for (let y = 0; y < height; y++) {
    const colour = `#${Buffer.from(pixel(x, y)).toString("hex")}`;
    if (runs.at(-1)?.colour === colour) runs.at(-1).length++;
    else runs.push({ colour, length: 1 });
  }
  const long = runs.filter(({ colour, length }) => length >= SHORTEST_RUN && colour !== "#ffffff");
  return long.map(({ colour }) => colour);
}

/** Exports a page, and gives each sheet's colours and how many fonts the file lists. */
async function print(css, body, { sheets = 1, x = 38 } = {}) {
  const id = await vitrine.publish(page("Colours", `<style>${STYLES} ${css}</style>${body}`));
  const path = join(desktop.makeFolder("out"), "colours.pdf");
  await vitrine.json("export", id, path, "--paper", "a4");
  await output("pdftoppm", ["-png", "-r", "72", path, path]);
  const colours = Array.from({ length: sheets }, (_, at) =>
    coloursDown(`${path}-${at + 1}.png`, x),
  );
  const fonts = (await output("pdffonts", [path])).trim().split("\n").length - 2;
  return { colours: colours.flat(), fonts };
}

const RED_AND_BLUE = '<p class="red">█</p><p class="blue">█</p>';

describe("with one font for all its colours, a PDF has the colours of", () => {
  test.each([
    ["paragraphs", "", RED_AND_BLUE, [RED, BLUE]],
    ["a child", "", '<p class="red">█<b class="blue">█</b><b>█</b></p>', [RED, BLUE, RED]],
    [
      "a child that needs no stand-in",
      "b { color: #000 }",
      '<p class="red">█<b>█</b></p>',
      [RED, BLACK],
    ],
    [
      "a pseudo-element",
      'p::before { content: "█"; color: #000 }',
      '<p class="red">█</p>',
      [BLACK, RED],
    ],
    [
      "an element whose observer would never stop",
      "",
      `${RED_AND_BLUE}<script>
        const red = document.querySelector("p");
        new MutationObserver(() => red.setAttribute("title", "")).observe(red, { attributes: true });
      </script>`,
      [RED, BLUE],
    ],
    ["a faint text", "p { color: rgb(255 0 0 / 0.2) }", "<p>█</p>", ["#ffcccc"]],
    ["a faded group", "div { opacity: 0.2 }", `<div>${RED_AND_BLUE}</div>`, ["#ffcccc", "#ccccff"]],
    ["another colour space", "p { color: oklch(0.628 0.25768 29.234) }", "<p>█</p>", [RED]],
    ["print styles", "@media print { .red { color: orange } }", RED_AND_BLUE, [ORANGE, BLUE]],
    [
      "an underline",
      "p { text-decoration: underline; text-decoration-thickness: 10px; text-underline-offset: 30px; text-decoration-skip-ink: none }",
      '<p class="red">█</p>',
      [RED, RED],
    ],
    [
      "what is not hidden",
      "div { height: 0; overflow: hidden }",
      `<div><p class="green">█</p></div>${RED_AND_BLUE}`,
      [RED, BLUE],
    ],
  ])("%s", async (_, css, body, colours) => {
    expect(await print(css, body + BLACK_TEXT)).toEqual({ colours, fonts: 1 });
  });

  test("each slide of a deck", async () => {
    const slide = (colour) =>
      `<section hidden><p class="${colour}">█</p><p class="blue">█</p>${BLACK_TEXT}</section>`;
    const turning = `<script>
      const slides = document.querySelectorAll("section");
      let shown = 0;
      const show = () => slides.forEach((slide, at) => (slide.hidden = at !== shown));
      onkeydown = ({ key }) => {
        shown = Math.max(0, Math.min(2, shown + (key === "ArrowRight") - (key === "ArrowLeft")));
        show();
      };
      show();
    </script>`;
    const slides = ["red", "green", "red"].map((colour, at) =>
      slide(colour).replace("<span>a", `<span>Slide ${at}`),
    );
    const css = "body { overflow: hidden } section { height: 100vh }";
    expect(await print(css, slides.join("") + turning, { sheets: 3, x: 10 })).toEqual({
      colours: [RED, BLUE, GREEN, BLUE, RED, BLUE],
      fonts: 3,
    });
  });
});

describe("where a stand-in would not do, a PDF has the colours of", () => {
  const shadow = (mode, inside) => `<template shadowrootmode="${mode}">${inside}</template>`;

  test.each([
    ["filtered text", ".red { filter: contrast(1.01) }", RED_AND_BLUE, [RED, BLUE]],
    [
      "text that is filtered where no script can see",
      "",
      `<div>${shadow("closed", '<div style="filter: contrast(1.01)"><slot></slot></div>')}${RED_AND_BLUE}</div>`,
      [RED, BLUE],
    ],
    [
      "a shadow tree",
      "",
      `<div class="red">${shadow("open", '<slot></slot><div style="color: blue">█</div>')}█</div>`,
      [RED, BLUE],
    ],
    [
      "a first letter",
      ".red::first-letter { color: orange }",
      '<p class="red">██<br>█</p>',
      [ORANGE, RED],
    ],
    [
      "an inherited fill",
      '.red { -webkit-text-fill-color: red } .red::after { content: "█"; color: green }',
      RED_AND_BLUE,
      [RED, RED, BLUE],
    ],
    [
      "text that a script recolours as printing begins",
      "",
      `${RED_AND_BLUE}<script>matchMedia("print").onchange = () => (document.querySelector("p").className = "green")</script>`,
      [GREEN, BLUE],
    ],
    [
      "a shape that has the colour of a stand-in",
      "div { height: 40px; background: #100010 }",
      `${RED_AND_BLUE}<div></div>`,
      [RED, BLUE, "#100010"],
    ],
  ])("%s", async (_, css, body, colours) => {
    expect((await print(css, body + BLACK_TEXT)).colours).toEqual(colours);
  });
});
