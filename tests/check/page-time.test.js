// The stage skips the time in which a page only waits. The page must not be able to tell.
import { expect, test } from "vitest";
import { useDesktop } from "../support/desktop.js";
import { readPng } from "../support/exports.js";
import { page } from "../support/pages.js";
import { logValue, valueLoggedBy, verdictOn } from "../support/verdicts.js";
import { Vitrine } from "../support/vitrine.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);

const scripted = (script, body = "<p id=note>Waiting</p>") =>
  page("Time", `${body}<script>${script}</script>`);
const logged = (...parts) => valueLoggedBy(vitrine, { "index.html": scripted(...parts) });

async function picture(...parts) {
  const path = desktop.write("picture.png", "");
  await vitrine.json("export", await vitrine.publish(scripted(...parts)), path);
  return readPng(path);
}

test("timers run in their order, with their arguments, and a cleared one never", async () => {
  const script = `const ran = [];
    const cleared = setTimeout(() => ran.push("cleared"), 700);
    setTimeout((word) => ran.push(word), 600, "third");
    setTimeout(() => ran.push("fourth"), 600);
    setTimeout(() => { ran.push("second"); clearTimeout(cleared); }, 400);
    const once = setInterval(() => { ran.push("first"); clearInterval(once); }, 100);
    setTimeout(() => { ${logValue("ran")} }, 900);`;
  expect(await logged(script)).toEqual(["first", "second", "third", "fourth"]);
});

test("every clock has moved on by a timer's delay", async () => {
  const script = `const read = () => [performance.now(), Date.now(), +new Date()];
    const before = read();
    setTimeout(() => {
      const passed = read().map((time, index) => time - before[index] >= 898);
      ${logValue("[...passed, new Date(5).getTime(), new Date().constructor === Date]")}
    }, 900);`;
  expect(await logged(script)).toEqual([true, true, true, 5, true]);
});

test("a timer comes after the intervals, frames, animations and files that precede it", async () => {
  const body = `<style>@keyframes in { from { opacity: 0 } } p { animation: in 200ms }</style><p id=note>Hi</p>`;
  const script = `const seen = { ticks: 0, frames: 0 };
    setInterval(() => seen.ticks++, 100);
    (function loop() { seen.frames++; requestAnimationFrame(loop); })();
    note.onanimationend = () => (seen.ended = true);
    new ResizeObserver(() => (seen.sized = true)).observe(note);
    import("./part.js").then(() => (seen.imported = true));
    const report = () => {
      const { ticks, frames, ...rest } = seen;
      ${logValue("{ ...rest, ticked: ticks > 2, drew: frames > 2 }")}
    };
    addEventListener("load", () => setTimeout(report, 1000));`;
  const files = { "index.html": scripted(script, body), "part.js": "export {};" };
  const all = { ended: true, sized: true, imported: true, ticked: true, drew: true };
  expect(await valueLoggedBy(vitrine, files)).toEqual(all);
});

const HEAVY = "for (const end = performance.now() + 40; performance.now() < end; );";

test("a fault in the fourth frame of a heavy animation is found, at its line", async () => {
  const content = scripted(`let frames = 0;
    requestAnimationFrame(function loop() {
      ${HEAVY}
      if (++frames === 4) throw new Error("out of sprites");
      requestAnimationFrame(loop);
    });`);
  const line = content.split("\n").findIndex((text) => text.includes("throw")) + 1;
  expect((await verdictOn(vitrine, { "index.html": content })).errors).toMatchObject([
    { kind: "runtime", message: expect.stringContaining("out of sprites"), line },
  ]);
});

test("a picture shows where a heavy animation ends, and the page is not told that it is hidden", async () => {
  const script = `const began = performance.now(), context = art.getContext("2d");
    document.addEventListener("visibilitychange", () => art.remove());
    requestAnimationFrame(function loop(time) {
      ${HEAVY}
      context.fillStyle = time - began > 2000 ? "#00f" : "#f00";
      context.fillRect(0, 0, 300, 150);
      if (time - began < 2500) requestAnimationFrame(loop);
    });`;
  expect((await picture(script, "<canvas id=art></canvas>")).pixel(100, 100)).toEqual([0, 0, 255]);
});
