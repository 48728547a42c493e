import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { writeFiles } from "../support/verdicts.js";
import { useDesktop } from "../support/desktop.js";
import { useListener } from "../support/web-listener.js";
import { callArtifact, connectMcp, idIn } from "../support/mcp.js";
import { Mirror } from "../support/cdn-mirror.js";
import { page } from "../support/pages.js";
import { DECISIONS, EVIDENCE, sprintPage } from "../support/reviewed-pages.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";

const desktop = useDesktop();
// Only the listener is within its reach, to show that a file does not reach even that.
const browser = useBrowser(desktop, { loopback: true });
const listener = useListener();
const mirror = await new Mirror().start();
const libraries = { hosts: ["cdn.test", "fonts.test"], mirror: mirror.url };
const vitrine = new Vitrine(desktop, { settings: { libraries } });

afterAll(() => mirror.stop());

const inTests = (path) => join(import.meta.dirname, "..", path);
const shows = (selector) => expect.poll(() => browser.text(selector).catch(String));
const gives = (script) => expect.poll(() => browser.run(script).catch(String));
const flowchart = (label) => `~~~mermaid\nflowchart LR\n  A[${label}] --> B\n~~~\n`;

async function exported(id) {
  const path = join(desktop.makeFolder("out"), "my page.html");
  await vitrine.json("export", id, path);
  return path;
}

/** Publishes a path, or some files, and opens the export. Gives the export's path. */
async function open(source, ...flags) {
  const from = typeof source === "string" ? inTests(source) : writeFiles(vitrine, source);
  const { id } = await vitrine.json("publish", from, "--new", "--no-open", ...flags);
  const path = await exported(id);
  await browser.open(path);
  return path;
}

async function withScriptsOff(work) {
  const turn = (value) => browser.emulate("setScriptExecutionDisabled", { value });
  await turn(true);
  try {
    return await work();
  } finally {
    await turn(false);
  }
}

describe("a stand-alone file runs", () => {
  test("a built app, with all that its markup and its scripts refer to", async () => {
    await open("fixtures/standalone/app");
    expect(await browser.run(() => window.probe())).toEqual({
      cycle: true,
      fromClassic: true,
      ownAddress: "/assets/classic.js",
      computedImport: "late",
      fetched: "売上 </script><!-- <script>",
      missing: 404,
      requested: 21,
      worker: 42,
      moduleWorker: "true late",
      blobWorker: 8,
      addedScript: "ran",
      addedStyle: "7px",
      importedStyle: "rgb(1, 2, 3)",
      cssText: '"url(base.css)"',
      pictures: ["255,0,0"],
      backgrounds: ["255,0,0"],
      placeholder: 40,
      sprite: 12,
      asWritten: [
        "pictures/red dot.svg",
        '\n<img src="pictures/red dot.svg">',
        '<img src="pictures/red dot.svg">',
      ],
      mode: "CSS1Compat",
      sent: false,
    });
  });

  test("a fragment, in the app's look and under the artifact's title", async () => {
    await open({ "note.html": "<h1>Größe 売上</h1>" }, "--title", "A <note>");
    expect(await browser.text()).toBe("Größe 売上");
    expect(await browser.run(() => getComputedStyle(document.body).maxWidth)).toBe("860px");
    expect(await browser.run(() => document.title)).toBe("A <note>");
    expect(await browser.errors()).toEqual([]);
  });

  test("Markdown, with its diagram, its mathematics and its controls", async () => {
    await open("cases/markdown/review.md");
    await gives(() => document.querySelector("main svg .node")?.textContent).toBe("Request");
    await gives(() =>
      [...document.fonts].some(({ family, status }) => /KaTeX/.test(family) && status === "loaded"),
    ).toBe(true);
    await browser.click(".reader-theme");
    await gives(() => document.documentElement.dataset.theme).toBe("dark");
    expect(await browser.errors()).toEqual([]);
  });

  test("a report's diagram in both themes, with no Mermaid in the file", async () => {
    const path = await open({ "report.md": flowchart("Request") });
    expect(statSync(path).size).toBeLessThan(400_000);
    const isDark = () =>
      parseInt(getComputedStyle(document.querySelector(".node rect")).fill.slice(4)) < 128;
    await gives(isDark).toBe(false);
    await browser.click(".reader-theme");
    await gives(isDark).toBe(true);
    expect(await browser.text(".node p")).toBe("Request");
    expect(await browser.errors()).toEqual([]);
  });

  test("the diagram of a report that the entry links to", async () => {
    await open({
      "index.md": `${flowchart("First")}\n[On](next.md)`,
      "next.md": flowchart("Second"),
    });
    await shows(".node p").toBe("First");
    await browser.click("main p > a");
    await shows(".node p").toBe("Second");
  });

  test.each(["diagram-alone.mmd", "drawing-alone.svg"])("the figure %s", async (name) => {
    await open(`cases/markdown/${name}`);
    await gives(() => document.querySelector(".reader-plane > *")?.clientWidth > 0).toBe(true);
    expect(await browser.errors()).toEqual([]);
  });

  test("the styles that its check compiled, and the compiler only for a class that is new", async () => {
    await open({
      "App.jsx": `import { House } from "lucide-react";
        export default () => <p className="p-[theme(spacing.9)]"><House /> Text</p>;`,
    });
    const state = () => [
      getComputedStyle(document.querySelector("p:has(.lucide-house)")).padding,
      "__vitrineTheme" in window,
    ];
    await gives(state).toEqual(["36px", false]);
    await browser.run(() => void (document.querySelector("p").className = "p-[theme(spacing.2)]"));
    await gives(state).toEqual(["8px", true]);
    expect(await browser.errors()).toEqual([]);
  });

  test("a React component, with Tailwind, a chart and components", async () => {
    const path = await open("cases/libraries/dashboard.tsx", "--title", "Sales");
    expect(readFileSync(path, "utf8")).not.toContain('"/.vitrine/builtin/three.js":{');
    await shows().toMatch(/Sales by month[^]*April/);
    await browser.click("button");
    await shows("button").toBe("Clicked 1 times");
    expect(await browser.text()).not.toContain("Tailwind did not load");
    expect(await browser.run(() => document.title)).toBe("Sales");
    expect(await browser.errors()).toEqual([]);
  });

  test("a React component of several files", async () => {
    await open({
      "App.jsx": `import Price from "./parts/Price";\nimport "./look.css";\nexport default () => <Price />;`,
      "parts/Price.tsx": `import shop from "../shop.json";\nexport default () => <h1>{shop.price as number}</h1>;`,
      "shop.json": `{ "price": 12 }`,
      "look.css": "h1 { letter-spacing: 3px }",
    });
    await shows("h1").toBe("12");
    await gives(() => getComputedStyle(document.querySelector("h1")).letterSpacing).toBe("3px");
  });

  test.each([
    ["cdn-classics.html", "bars 1, sum 6"],
    ["jsx-in-a-page.html", "Hello, reader"],
  ])("the built-in libraries of %s", async (name, words) => {
    await open(`cases/libraries/${name}`);
    await expect.poll(async () => (await browser.text()).trim()).toBe(words);
    expect(await browser.errors()).toEqual([]);
  });

  test("pinned scripts, modules and fonts", async () => {
    const font = "https://fonts.test/npm/katex/dist/fonts/KaTeX_Main-Regular.woff2";
    mirror.answers.set("fonts.test/css2", {
      body: `@font-face { font-family: Pinned; src: url(${font}); }`,
      headers: { "content-type": "text/css" },
    });
    const body = `<h1 style="font-family: Pinned">Pinned</h1>
      <link rel="stylesheet" href="https://fonts.test/css2?family=A+B:wght@400;700&amp;text=%41">
      <script type="module">
        import draw from "https://cdn.test/npm/lucide/dist/esm/createElement.js";
        const script = document.createElement("script");
        script.src = "https://cdn.test/npm/clsx/dist/clsx.min.js";
        script.onload = () => (document.querySelector("h1").textContent = clsx("a", draw([]).getAttribute("width")));
        document.head.append(script);
      </script>`;
    await open({ "index.html": page("Pinned", body) });
    await shows("h1").toBe("a 24");
    await gives(() => [...document.fonts].map(({ status }) => status)).toEqual(["loaded"]);
    expect(await browser.errors()).toEqual([]);
  });

  test("decisions and evidence", async () => {
    const client = await connectMcp(vitrine);
    onTestFinished(() => client.close());
    const extras = { decisions: DECISIONS, evidence: EVIDENCE, open: false };
    const input = { action: "create", title: "Sprint", content: sprintPage(), ...extras };
    await browser.open(await exported(idIn((await callArtifact(client, input)).text)));
    await browser.click("a");
    const drawn = await browser.run(() => {
      const root = document.querySelector("vitrine-extras").shadowRoot;
      return ["legend", "section details[open] blockquote"].map(
        (at) => root.querySelector(at).innerText,
      );
    });
    expect(drawn).toEqual([DECISIONS[0].question, EVIDENCE[0].quote]);
  });
});

describe("a site", () => {
  test("moves between its pages by link, script and form, and back", async () => {
    await open("fixtures/standalone/site");
    await browser.inFrame(() => shows("h1").toBe("Guide 1"));

    await browser.click("#to-guide");
    await shows("h1").toBe("Guide 2");
    await gives(() => [document.images[0].naturalWidth, scrollY > 0]).toEqual([8, true]);
    await browser.click("#end");
    await shows("h1").toBe("Handbook");
    await gives(() => localStorage.visits).toBe("2");

    for (const [control, heading] of [
      ["button", "Guide whole"],
      ["[type=submit]", "Guide 3"],
      ["#to-notes", "Notes"],
    ]) {
      await browser.click(control);
      await shows("h1").toContain(heading);
      await browser.session.navigate().back();
      await shows("h1").toBe("Handbook");
    }

    await browser.click("#save");
    const saved = join(browser.downloads, "figures.csv");
    await until("the download", () => existsSync(saved) && readFileSync(saved, "utf8"));
    expect(readFileSync(saved, "utf8")).toBe("week,sold\n1,40\n");
  });

  test("that routes by path finds its own paths, after a reload too", async () => {
    await open("fixtures/standalone/router");
    expect(await browser.text("h1")).toBe("Shop");
    await browser.click("a");
    expect(await browser.text("h1")).toBe("At /orders/7");
    await browser.session.navigate().refresh();
    await shows("h1").toBe("At /orders/7");
    await browser.session.navigate().back();
    await shows("h1").toBe("Shop");
  });
});

test("with scripts off, the words are there and a report has its look", async () => {
  const path = await withScriptsOff(() => open({ "a.md": "# Plain words\n\nAnd *more*." }));
  expect(await browser.text("main")).toMatch(/Plain words\s+And more\./);
  expect(await browser.run(() => [typeof vitrine, getComputedStyle(document.body).margin])).toEqual(
    ["undefined", "0px"],
  );
  expect(readFileSync(path, "utf8")).toMatch(/>And <em[^>]*>more<\/em>/);
});

test("the policy comes first, and keeps the page from the network and from local files", async () => {
  const site = `http://${listener.host}`;
  const body = `<h1>Offline</h1><link rel="preconnect" href="${site}"><img alt="" src="${site}/a.png">`;
  const path = await open({ "index.html": page("Offline", body) });
  const [head] = readFileSync(path, "utf8").split("<script");
  expect(head).toMatch(/<meta http-equiv="Content-Security-Policy" content="default-src 'none';/);

  const neighbour = `file://${desktop.write("neighbour.js", "window.hasRead = true")}`;
  const outcomes = await browser.run(
    async (site, neighbour) => {
      const load = (src) =>
        new Promise((onload, onerror) => {
          document.head.append(
            Object.assign(document.createElement("script"), { src, onload, onerror }),
          );
        });
      const inWorker = new Promise((resolve, reject) => {
        const code = `fetch("${site}/worker").then(() => true, () => false).then(postMessage)`;
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        worker.onmessage = ({ data }) => (data ? resolve() : reject());
      });
      const attempts = [fetch(`${site}/data`), load(`${site}/a.js`), load(neighbour), inWorker];
      return (await Promise.allSettled(attempts)).map(({ status }) => status);
    },
    site,
    neighbour,
  );
  expect(outcomes).toEqual(Array(4).fill("rejected"));
  expect(listener).toMatchObject({ connections: 0, paths: [] });
});

test.each(["fixtures/standalone/site", "cases/libraries/dashboard.tsx"])(
  "no key, token or local path is in the export of %s",
  async (source) => {
    const { id } = await vitrine.json("publish", inTests(source), "--new", "--no-open");
    const [key] = (await vitrine.json("url", id)).url.match(/[0-9a-f]{32}/);
    const text = readFileSync(await exported(id), "utf8");
    const project = join(import.meta.dirname, "../..");
    const secrets = [key, vitrine.app.token, id, vitrine.home, desktop.folder, `${project}/`];
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
    expect(text).not.toMatch(/artifact:\/\/|\.localhost/);
  },
);
