import { join } from "node:path";
import { expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPng } from "../support/exports.js";
import { endlessPage, page, throwingPage } from "../support/pages.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

const attempt = (command, content, ...flags) =>
  vitrine.attempt([command, desktop.write("attempt.html", content), ...flags]);

test.each(["publish", "check"])(
  "%s rejects a page that throws, and says where",
  async (command) => {
    const before = await vitrine.artifacts();
    const content = throwingPage("Broken", "no rows to draw");
    const line = content.split("\n").findIndex((text) => text.includes("throw")) + 1;
    const { status, answer } = await attempt(command, content);

    expect(status).toBe(1);
    expect(answer).toMatchObject({
      ok: false,
      ran: true,
      errors: [{ kind: "runtime", message: expect.stringContaining("no rows to draw"), line }],
    });
    expect(answer).not.toHaveProperty("version");
    expect(await vitrine.artifacts()).toEqual(before);
    expect(await desktop.titles()).toEqual([]);
  },
);

test.each([
  ["a module", `<script type="module">throw new Error("too late")</script>`],
  ["a promise", `<script>Promise.reject(new Error("too late"))</script>`],
  ["a timer", `<script>setTimeout(() => { throw new Error("too late"); }, 300)</script>`],
  [
    "a frame callback",
    `<script>requestAnimationFrame(() => { throw new Error("too late"); })</script>`,
  ],
])("an error in %s rejects the page", async (_, script) => {
  const { status, answer } = await attempt("check", page("Late", `<p>Hello</p>${script}`));
  expect(status).toBe(1);
  expect(answer.errors).toMatchObject([
    { kind: "runtime", message: expect.stringContaining("too late") },
  ]);
});

test.each([
  ["a rule", "<style>html { opacity: 0 }</style>"],
  ["a rule in a query", "<style>@media (min-width: 900px) { :root { opacity: 0 } }</style>"],
  ["a nested rule", "<style>html { &:has(p) { opacity: 0 } }</style>"],
  [
    "a late rule",
    `<style>${"b { color: red }".repeat(2000)} * { opacity: 1 } html { opacity: 0 }</style>`,
  ],
  ["an imported rule", `<style>@import "data:text/css,html{opacity:0}";</style>`],
  ["its own style", "<script>document.documentElement.style.opacity = 0</script>"],
  [
    "an animation",
    `<script>document.documentElement.animate({ opacity: 0 }, { fill: "both" })</script>`,
  ],
])("a page whose root is made transparent by %s is blank", async (_, cause) => {
  const { answer } = await attempt("check", page("Unseen", `<p>Hello</p>${cause}`));
  expect(answer).toMatchObject({ ok: false, errors: [{ kind: "blank" }] });
});

test("a page that never answers is rejected, and the next one is checked", async () => {
  const before = await vitrine.artifacts();
  const { status, answer } = await attempt("publish", endlessPage("Endless"));
  expect(status).toBe(1);
  expect(answer).toMatchObject({ ok: false, errors: [{ kind: "hang" }] });
  expect(await vitrine.artifacts()).toEqual(before);

  expect((await attempt("check", page("Next"))).answer).toMatchObject({ ok: true, ran: true });
  expect((await attempt("check", throwingPage("Next", "still caught"))).status).toBe(1);
});

test("a page runs in standards mode, in a sandbox, with a viewport and storage", async () => {
  const script = `<script>
    const facts = {
      standards: document.compatMode === "CSS1Compat",
      sandbox: origin === "null",
      viewport: innerWidth > 0 && innerHeight > 0,
      storage: localStorage.length === 0,
      unprivileged: !("__TAURI_INTERNALS__" in window),
    };
    throw new Error(JSON.stringify(facts));
  </script>`;
  const { answer } = await attempt("check", page("Facts", `<p>Hello</p>${script}`));
  expect(JSON.parse(answer.errors[0].message.match(/{.*}/)[0])).toEqual({
    standards: true,
    sandbox: true,
    viewport: true,
    storage: true,
    unprivileged: true,
  });
});

test("without --json, a person reads the page's error", async () => {
  const path = desktop.write("loud.html", throwingPage("Loud", "no rows to draw"));
  const { status, stdout, stderr } = await vitrine.run(["check", path]);
  expect(status).toBe(1);
  expect(stdout + stderr).toContain("no rows to draw");
});

test("each distinct exception is listed once, however often it is thrown", async () => {
  const script = `<script>
    for (let turn = 0; turn < 50; turn++) setTimeout(() => first());
    setTimeout(() => second(), 20);
    Promise.reject(new RangeError("third"));
  </script>`;
  const { answer } = await attempt("check", page("Several", `<p>Hello</p>${script}`));
  expect(answer.errors.map(({ message }) => message).sort()).toEqual([
    "RangeError: third",
    "ReferenceError: Can't find variable: first",
    "ReferenceError: Can't find variable: second",
  ]);
});

test("an error that is logged and then thrown is one problem", async () => {
  const script = `<script>
    const error = new Error("no rows");
    console.error("Loading failed:", error);
    throw error;
  </script>`;
  const { answer } = await attempt("check", page("Echo", `<p>Hello</p>${script}`));
  expect(answer).toMatchObject({ errors: [{ kind: "runtime" }], warnings: [] });
});

test("a check's screenshot shows where the page's entry animation ends", async () => {
  const body = `<div id="bar" style="height: 100px; width: 0; background: red"></div><script>
    const start = performance.now();
    requestAnimationFrame(function grow(time) {
      bar.style.width = Math.min(time - start, 400) + "px";
      requestAnimationFrame(grow);
    });
  </script><p>Sales</p>`;
  const path = join(desktop.makeFolder("out"), "shot.png");
  await attempt("check", page("Growing", body), "--screenshot", path);
  expect(readPng(path).pixel(390, 50)).toEqual([255, 0, 0]);
});

test("a page's own error handler gets the real exception, once", async () => {
  const script = `<script>
    const seen = [];
    onerror = (message, url, line, column, error) => void seen.push(error.message);
    setTimeout(() => { throw new Error("in a timer"); });
    setTimeout(() => console.error(seen), 20);
  </script>`;
  const { answer } = await attempt("check", page("Handler", `<p>Hello</p>${script}`));
  expect(answer.warnings).toMatchObject([
    { kind: "console", message: expect.stringContaining('["in a timer"]') },
  ]);
});

test.each([
  [
    "a preloaded script",
    `<link rel="preload" as="script" href="app.js"><script src="app.js"></script>`,
  ],
  [
    "a preloaded module",
    `<link rel="modulepreload" href="app.js"><script type="module" src="app.js"></script>`,
  ],
  [
    "a file that may come from the cache",
    `<script>fetch("app.js", { cache: "force-cache" }).then((file) => file.text()).then(eval)</script>`,
  ],
])("a check runs the page's own copy of %s, and not the last page's", async (_, loader) => {
  const checkWith = async (code) => {
    desktop.write("app.js", code);
    return (await attempt("check", page("App", `<h1>App</h1>${loader}`), "--no-tryout")).answer;
  };
  const mended = { ok: true, ran: true };
  expect(await checkWith("1")).toMatchObject(mended);
  expect(await checkWith(`throw new Error("revised")`)).toMatchObject({
    ok: false,
    errors: [{ message: expect.stringContaining("revised") }],
  });
  expect(await checkWith("2")).toMatchObject(mended);
});
