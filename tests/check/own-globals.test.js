// A page may give its own things the names of the window's, as most D3 charts do with `innerWidth`.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPdf } from "../support/exports.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

const DECK = `<style>
    body { margin: 0; overflow: hidden }
    section { height: 100vh; display: grid; place-content: center }
    section[hidden] { display: none }
  </style>
  <section><h1>Apples</h1></section>
  <section hidden><h1>Pears</h1></section>
  <section hidden><h1>Plums</h1></section>
  <script>
    let shown = 0;
    onkeydown = ({ key }) => {
      shown = Math.max(0, Math.min(2, shown + (key === "ArrowRight") - (key === "ArrowLeft")));
      document.querySelectorAll("section").forEach((slide, at) => (slide.hidden = at !== shown));
    };
  </script>`;

function publish(markup) {
  const path = desktop.write("page.html", `<!doctype html><title>Names</title>${markup}`);
  return vitrine.json("publish", path, "--new", "--no-open", "--no-tryout");
}

describe.each(["const", "var"])("with names that are declared by %s", (keyword) => {
  const names = `<script>
    ${keyword} innerWidth = 300, innerHeight = 200, scrollX = -5000, scrollY = 0, parent = {};
    ${keyword} scrollTo = () => document.body.replaceChildren();
  </script>`;

  test("a deck keeps all its slides", async () => {
    const { id } = await publish(DECK + names);
    const path = join(desktop.makeFolder("out"), "deck.pdf");
    expect((await vitrine.json("export", id, path)).warnings ?? []).toEqual([]);
    expect(await readPdf(path)).toEqual(["Apples", "Pears", "Plums"]);
  });

  test("a page that is too wide for a phone is told so", async () => {
    const { warnings } = await publish(`<div style="width: 700px">Wide</div>${names}`);
    expect(warnings).toMatchObject([{ message: expect.stringContaining("At 390 px") }]);
  });

  test("an error in a frame is reported", async () => {
    const { warnings } = await publish(
      `<iframe srcdoc="${names}<script>boom()</script>"></iframe>`,
    );
    expect(warnings).toMatchObject([{ message: expect.stringMatching(/boom.*inside a frame/) }]);
  });
});
