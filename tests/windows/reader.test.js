import { describe, expect, test } from "vitest";
import { readPdf, readPng } from "../support/exports.js";
import { output } from "../support/processes.js";
import { useReaderApp } from "../support/reader-app.js";

const app = useReaderApp({ settings: { theme: "dark", accent: "#00ff00", max_width: 700 } });
const { desktop } = app;

const fence = (language, ...lines) => ["```" + language, ...lines, "```\n"].join("\n");
const prose = "A sentence that takes up some room on the page.\n\n".repeat(30);
const SECTIONS = `# Report\n\n## Aims\n\n${prose}## Notes\n\n${prose}## Notes\n\n${prose}## End\n\nDone.\n`;
const FLOWCHART = fence("mermaid", "flowchart LR", "  A[Request] --> B[Origin]");
const columns = Array.from({ length: 12 }, (_, at) => `Measurement_${at + 1}`);
const WIDE_TABLE = `|${columns.join("|")}|\n|${"-|".repeat(12)}\n|${"1|".repeat(12)}\n`;
const EVERYTHING = [
  "---\ntitle: Cache review\nstatus: draft\ntags: [cache, speed]\n---\n",
  "# Cache review\n\n## Findings\n\n> [!WARNING]\n> Rows are lost.[^1]\n",
  `- [x] Seen at \`${"a/long/path".repeat(12)}\`\n- [ ] Mended\n`,
  WIDE_TABLE,
  "## Change\n\n|Figures|\n|-:|\n|A -> B: 3x4 (10:30) 950|\n",
  fence("rust", `let text = "${"long ".repeat(40)}finish";`),
  fence("diff", "--- a/cache.rs", "+++ b/cache.rs", "@@ -7 +7 @@", "-limit = 10", "+limit = 64"),
  FLOWCHART,
  `$$${"x^2 + ".repeat(20)}1$$\n`,
  "[^1]: Tracked separately.\n",
].join("\n");

const brightness = (colour) => Number(colour.match(/\d+/)[0]);

describe("a report", () => {
  test("raises no advice of the reader's own making", async () => {
    expect(await app.check("md", EVERYTHING)).toMatchObject({
      ok: true,
      errors: [],
      warnings: [],
    });
  });

  test("shows its front matter under one title, in the set width and accent", async () => {
    const page = await app.open("md", EVERYTHING);
    const text = await page.on("h1 + .reader-front", (front) => front.parentElement.innerText);
    expect(text).toMatch(/^Cache review\s+status\s+draft\s+tags\s+cache\s+speed\s+Findings/i);
    expect((await page.box("main")).width).toBe(700);
    expect(await page.style(".footnote-ref a", "color")).toBe("rgb(0, 255, 0)");
  });

  test("keeps each block's source line", async () => {
    const source = [
      "Text\n",
      FLOWCHART,
      fence("math", "x^2"),
      fence("diff", "-a", "+b"),
      WIDE_TABLE,
    ];
    const page = await app.open("md", source.join("\n"));
    const lines = [];
    for (const selector of ["main p", ".reader-drawing svg", ".katex", "ins", "table"]) {
      lines.push(
        await page.on(selector, (at) => parseInt(at.closest("[data-sourcepos]").dataset.sourcepos)),
      );
    }
    expect(lines).toEqual([1, 3, 8, 12, 17]);
    const unmarked = () =>
      document.querySelectorAll("button:not([data-vitrine-chrome], [data-vitrine-chrome] *)")
        .length;
    expect(await page.run(unmarked)).toBe(0);
  });

  test("puts a task's box on its first line, in a loose list too", async () => {
    const page = await app.open("md", "- [ ] Mend it\n\n  With care.\n\n- [x] Find it\n");
    const [box, line] = [await page.box("li input"), await page.box("li p")];
    expect(box.top).toBeGreaterThan(line.top);
    expect(box.bottom).toBeLessThan(line.bottom);
  });

  test("copies a block's original text", async () => {
    const code = ['-\tif (a < b && "c") {', "+\tif (a > b) {"];
    const page = await app.open("md", fence("diff", ...code));
    await page.click(".reader-copy");
    await expect.poll(() => page.viewer.pageText(".reader-copy")).toBe("Copied");
    await desktop.activate(app.chat.native);
    await desktop.press("ctrl+v");
    await expect.poll(() => app.chat.typed()).toBe(code.join("\n"));
  });

  test("scrolls a wide table from the keyboard, and makes no tab stop of a narrow one", async () => {
    const page = await app.open("md", `Start\n\n|a|\n|-|\n|1|\n\n${WIDE_TABLE}`);
    await page.click("main p");
    await desktop.press("Tab");
    await expect
      .poll(() => page.run(() => document.activeElement.innerText))
      .toContain("Measurement_1");
    await desktop.press("Right");
    await expect.poll(() => page.run(() => document.activeElement.scrollLeft)).toBeGreaterThan(0);
  });

  test("keeps the reading position when its window narrows", async () => {
    const page = await app.open("md", `${"Many words. ".repeat(400)}\n\n${SECTIONS}`);
    await page.on("#aims", (heading) => heading.scrollIntoView());
    await expect.poll(() => page.viewer.pageText(".reader-place")).toBe("Aims");
    await page.resize(480);
    await expect.poll(async () => (await page.box("#aims")).top).toBeCloseTo(60, -1);
  });

  test("shows a formula that is wrong as its source, with a warning", async () => {
    const { ok, warnings } = await app.check("md", "# Rates\n\nIt is $\\nosuch{x}$ here.\n");
    expect(ok).toBe(true);
    expect(warnings).toMatchObject([{ line: 3, message: expect.stringContaining("\\nosuch") }]);
  });
});

describe("the outline", () => {
  const current = (page) => page.on("nav [aria-current]", (link) => link.hash);

  test("follows the reading position beside a wide report, to the very end", async () => {
    const page = await app.open("md", SECTIONS);
    await page.resize(1400);
    expect(await page.viewer.pageText("nav a")).toBe("Aims\nNotes\nNotes\nEnd");
    expect((await page.box("nav")).right).toBeLessThanOrEqual((await page.box("h1")).left);
    await page.on("#notes", (heading) => heading.scrollIntoView());
    await expect.poll(() => current(page)).toBe("#notes");
    await page.run(() => scrollTo(0, document.body.scrollHeight));
    await expect.poll(() => current(page)).toBe("#end");
  });

  test("is a menu in a narrow window, which works from the keyboard", async () => {
    const page = await app.open("md", SECTIONS);
    await page.resize(480);
    expect((await page.box("nav")).height).toBe(0);
    await page.click(".reader-place");
    await expect.poll(async () => (await page.box("nav")).height).toBeGreaterThan(0);
    await desktop.press("Home", "Down", "Down", "Return");
    await expect.poll(() => current(page)).toBe("#notes-1");
    expect(await page.viewer.pageText(".reader-place")).toBe("Notes");
    expect((await page.box("nav")).height).toBe(0);
    expect((await page.box("#notes-1")).top).toBeCloseTo(60, -1);
  });

  test("has a link on each heading", async () => {
    const page = await app.open("md", `# Report\n\n<h2 id="mine">Übersicht</h2>\n\n${prose}`);
    await page.click("#mine a");
    await expect.poll(async () => (await page.box("#mine")).top).toBeCloseTo(60, -1);
  });
});

describe("reading preferences", () => {
  test("change the theme and redraw diagrams without a reload, and are remembered", async () => {
    const page = await app.open("md", FLOWCHART);
    const node = async () => brightness(await page.style(".node rect", "fill"));
    expect(await node()).toBeLessThan(80);
    await page.run(() => (window.unbroken = true));
    await page.click(".reader-theme");
    await expect.poll(node).toBeGreaterThan(200);
    expect(await page.run(() => window.unbroken)).toBe(true);

    const other = await app.open("md", "Another report");
    expect(brightness(await other.style("body", "backgroundColor"))).toBeGreaterThan(200);
    await other.click(".reader-theme");
    await expect.poll(() => other.run(() => window.__vitrine.reading.get("theme"))).toBe("auto");
  });

  test("enlarge the text without losing the place, and are remembered", async () => {
    const page = await app.open("md", SECTIONS);
    await page.on("#notes-1", (heading) => heading.scrollIntoView());
    await page.click(".reader-size");
    await expect.poll(() => page.style("main", "fontSize")).toBe("19px");
    expect((await page.box("#notes-1")).top).toBeCloseTo(60, -1);

    const other = await app.open("md", "Another report");
    expect(await other.style("main", "fontSize")).toBe("19px");
    await other.click(".reader-size");
    await expect.poll(() => other.style("main", "fontSize")).toBe("16px");
  });
});

describe("a diagram in a report", () => {
  test.each([
    [
      "after comments and blank lines",
      8,
      ["", "%% one", "flowchart TD", "%% two", "A --> B[f(x)]", "B --> C"],
    ],
    [
      "after front matter",
      9,
      ["---", "title: T", "---", "sequenceDiagram", "A->>B: hi", "A->>B: a; b", "B->>A: ok"],
    ],
    ["after a decision and a gap", 8, ["graph TD", "A{ok}", "", "", "A --> --> B", "B --> C"]],
    ["whose error names no line", 6, ["sequenceDiagram", "A->>B: hi", "deactivate B", "B->>A: ok"]],
    ["with another grammar", 6, ["pie", '"a": 1', '"b" 2', '"c": 3']],
    ["of an unknown type", 5, ["%% note", "flowchat TD", "A --> B"]],
  ])("fails at its line in the file, %s", async (_, line, lines) => {
    const { errors } = await app.check("md", `# Flow\n\n${fence("mermaid", ...lines)}`);
    expect(errors).toMatchObject([{ kind: "diagram", line }]);
    expect(errors[0].message).not.toMatch(/on line \d/);
  });

  test("shows its marked source in a kept page, and spares the others", async () => {
    const broken = fence("mermaid", "flowchart TD", "A --> B[f(x)]");
    const page = await app.open("md", `${broken}\n${FLOWCHART}`, "--force");
    expect(await page.on(".reader-fault mark", (row) => row.innerText.trim())).toBe(
      "A --> B[f(x)]",
    );
    expect(await page.viewer.pageText(".reader-fault p")).toMatch(/^Line 3\. .*double quotes/);
    expect(await page.on(".reader-drawing .node", (node) => node.textContent)).toBe("Request");
  });

  test("is shown as its check drew it, and a fresh drawing repeats none of its ids", async () => {
    const gantt = fence("mermaid", "gantt", "dateFormat YYYY-MM-DD", "Build :2024-01-01, 3d");
    const page = await app.open("md", [gantt, FLOWCHART, FLOWCHART, "$x^2$"].join("\n"));
    const ids = () =>
      page.run(() => [...document.querySelectorAll(".reader-drawn")].map(({ id }) => id));
    // The check drew numbers 1 to 3. A Gantt chart shows today's date, so it is drawn again.
    await expect.poll(ids).toEqual([4, 2, 3].map((number) => `vitrine-diagram-${number}`));
    const formulas = await page.run(() => window.__vitrine.prepared.get("formulas").markup);
    expect(formulas).toEqual([await page.on(".reader-math > span", (span) => span.innerHTML)]);
  });

  test("stays legible when wide, and expands to the window", async () => {
    const steps = Array.from({ length: 20 }, (_, at) => `S${at}[Step ${at}]`).join(" --> ");
    const page = await app.open("md", fence("mermaid", "flowchart LR", steps));
    expect((await page.box(".nodeLabel p")).height).toBeGreaterThan(12);
    await page.click('[aria-label="Expand diagram"]');
    expect((await page.box("dialog svg")).right).toBeLessThan(await page.run(() => innerWidth));
    await desktop.press("Escape");
    expect((await page.box("main svg")).width).toBeGreaterThan(1000);
  });

  test("keeps labels readable on the author's pale fills", async () => {
    const page = await app.open("md", fence("mermaid", "flowchart LR", "A", "style A fill:#ffd"));
    expect(await page.style(".nodeLabel p", "color")).toBe("rgb(0, 0, 0)");
  });
});

describe("exports", () => {
  test("print everything, and no controls", async () => {
    const text = (await readPdf(await app.export("md", EVERYTHING, "pdf"))).join(" ");
    for (const words of ["Rows are lost", "Measurement_12", "finish", "limit = 64", "Origin"]) {
      expect(text).toContain(words);
    }
    expect(text).toContain("A -> B: 3x4 (10:30) 950");
    expect(text).not.toMatch(/Copy|Outline|flowchart/);
  });

  test("are light on paper, diagrams too, while a picture keeps the theme", async () => {
    const source = `# Flow\n\n${FLOWCHART}`;
    expect(readPng(await app.export("md", source, "png")).pixel(5, 5)[0]).toBeLessThan(50);
    const pdf = await app.export("md", source, "pdf");
    await output("pdftoppm", ["-png", "-singlefile", "-r", "50", pdf, pdf]);
    const { width, height, pixel } = readPng(`${pdf}.png`);
    let dark = 0;
    for (let at = 0; at < width * height; at++) {
      if (pixel(at % width, Math.floor(at / width))[0] < 128) dark++;
    }
    // The words make a few dark pixels. A single dark node would make several times more.
    expect(dark).toBeGreaterThan(20);
    expect(dark).toBeLessThan(400);
  });
});

describe("an HTML fragment", () => {
  test("gets the theme and pi's variables, and any rule of its own wins", async () => {
    const page = await app.open(
      "html",
      '<style>* { margin: 0 } p { color: var(--accent) }</style><h2>Sum</h2><p>Text</p><h2 id="next">Next</h2>',
    );
    expect(brightness(await page.style("body", "backgroundColor"))).toBeLessThan(50);
    expect(await page.style("p", "color")).toBe("rgb(0, 255, 0)");
    expect(await page.style("#next", "marginTop")).toBe("0px");
    for (const name of ["bg", "fg", "muted", "border", "code-bg"]) {
      expect(await page.style("p", `getPropertyValue("--${name}")`)).not.toBe("");
    }
  });
});
