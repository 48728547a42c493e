import { setTimeout as sleep } from "node:timers/promises";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";
import { marked, middleOf } from "./framebuffer.js";
import { Bare, median, report, reportPages, timed, typical } from "./measuring.js";
import { unseenText } from "./unseen.js";

export async function publishing(bench) {
  const { desktop, framebuffer, runs } = bench;
  const pages = bench.sample(["html"]);
  if (pages.length === 0) return;
  let colour = 0x102030;
  const fresh = (page) => desktop.write(`page-${++colour}.html`, marked(unseenText(page), colour));
  // For each page, the time to the paint, and to the end of the work, which may come after it.
  const measure = async (title, work) => {
    const middle = await settledMiddle(desktop, title);
    const times = { painted: [], done: [] };
    for (const page of pages) {
      const done = [];
      const once = async (_, path = fresh(page)) => {
        let working;
        const time = await timed(() => {
          const began = performance.now();
          working = work(path).then(() => done.push(performance.now() - began));
          return framebuffer.shows([{ ...middle, colour }]);
        });
        await working;
        return time;
      };
      times.painted.push(await typical(once, runs));
      times.done.push(median(done.slice(1)));
    }
    return times;
  };

  const window = new Bare(desktop, fresh(pages[0]));
  await window.loaded;
  const bare = await measure("Bare", (path) => window.tell("load", path));
  await window.quit();

  const vitrine = new Vitrine(desktop);
  const id = await vitrine.publish("<p>To be revised");
  await vitrine.json("open", id);
  const publishWith = (...flags) =>
    measure(/ · v\d+$/, (path) => vitrine.json("publish", path, "--id", id, "--no-open", ...flags));
  const [without, beside] = [await publishWith("--no-tryout"), await publishWith()];
  const compare = (what, { painted }, most) =>
    reportPages(bench, `Publish to painted, against ${what}`, pages, beside.painted, painted, {
      most,
    });
  compare("a bare paint", bare, 3);
  const floors = without.done.map((verdict, index) => verdict + bare.painted[index]);
  const floor = "Its floor: the verdict, and then a bare paint";
  reportPages(bench, floor, pages, floors, bare.painted, { most: 3 });
  compare("no tryout", without, 1.05);
  const costs = beside.done.map((time, index) => time - without.done[index]);
  report("The tryout's cost, against one second", median(costs), 1000, "ms", { most: 1 });
}

async function settledMiddle(desktop, title) {
  const window = await desktop.window(title);
  await sleep(2000);
  return middleOf(await desktop.bounds(window));
}

const waitForEmptyScreen = (desktop) =>
  until("an empty screen", async () => (await desktop.windows()).length === 0);

/** Points down the middle of a window that has settled, with their colours. */
async function samplePoints(desktop, framebuffer, title) {
  const window = await desktop.window(title);
  await sleep(2000);
  const { left, right, top, bottom } = await desktop.bounds(window);
  const x = (left + right) >> 1;
  const points = Array.from({ length: bottom - top - 80 }, (_, row) => ({ x, y: top + 70 + row }));
  const coloured = points.map((point) => ({ ...point, colour: framebuffer.colourAt(point) }));
  // An edge's colour depends on the order of painting, so this takes each plain area's second row.
  const isLike = (row, offset) => coloured[row].colour === coloured[row + offset]?.colour;
  return coloured.filter((_, row) => !isLike(row, -2) && isLike(row, -1) && isLike(row, 1));
}

/** Times a launch, until the chat looks as it does once its composer has the focus. */
export async function timeLaunch({ desktop, framebuffer }, vitrine) {
  await vitrine.json();
  const points = await samplePoints(desktop, framebuffer, /Vitrine$/);
  return typical(async () => {
    await vitrine.quit();
    await waitForEmptyScreen(desktop);
    return timed(() => Promise.all([vitrine.json(), framebuffer.shows(points)]));
  });
}

export async function launching({ desktop, framebuffer, pages }) {
  const path = desktop.write("page.html", marked(pages[0], 0x102030));
  let bare = new Bare(desktop, path);
  const middle = await settledMiddle(desktop, "Bare");
  const baseline = await typical(async () => {
    await bare.quit();
    await waitForEmptyScreen(desktop);
    return timed(() => {
      bare = new Bare(desktop, path);
      return framebuffer.shows([{ ...middle, colour: 0x102030 }]);
    });
  });
  await bare.quit();
  const own = await timeLaunch({ desktop, framebuffer }, new Vitrine(desktop));
  report("Launch to a chat, against a bare window", own, baseline, "ms", { most: 1.5 });
}
