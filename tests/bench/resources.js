import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { childrenOf } from "../support/processes.js";
import { Vitrine } from "../support/vitrine.js";
import { Bare, report, sum } from "./measuring.js";

const FURTHER = 5;
const SETTLING_MS = 6000;

const processTree = (pid) => [pid, ...childrenOf(pid).flatMap((child) => processTree(child.pid))];

/** The proportional set size of a process and all its descendants, in MiB. */
async function pss(pid) {
  await sleep(SETTLING_MS);
  const own = (member) => readFileSync(`/proc/${member}/smaps_rollup`, "utf8").match(/Pss: +(\d+)/);
  return sum(processTree(pid).map((member) => Number(own(member)[1]))) / 1024;
}

function processorMs(pid) {
  const threads = processTree(pid).flatMap((member) =>
    readdirSync(`/proc/${member}/task`).map((thread) => `/proc/${member}/task/${thread}/schedstat`),
  );
  return new Map(threads.map((path) => [path, parseInt(readFileSync(path, "utf8")) / 1e6]));
}

/** Gives a function that tells how much processor time a process tree has used since this call. */
export function meterProcessor(pid) {
  const before = processorMs(pid);
  return () => sum([...processorMs(pid)].map(([path, ms]) => ms - (before.get(path) ?? 0)));
}

async function open(vitrine, id) {
  await vitrine.json("open", id);
  const { title } = await vitrine.json("show", id);
  return vitrine.desktop.window(`${title} · v1`);
}

async function publishAs(vitrine, title, page) {
  const path = vitrine.desktop.write("page.html", page);
  return (await vitrine.json("publish", path, "--new", "--no-open", "--title", title)).id;
}

export async function memory({ desktop, pages }) {
  const page = (index) => pages[index % pages.length];
  const bare = new Bare(desktop, desktop.write("0.html", page(0)));
  await bare.loaded;
  const bareFirst = await pss(bare.process.pid);
  for (let index = 1; index <= FURTHER; index++) {
    await bare.tell("open", desktop.write(`${index}.html`, page(index)));
  }
  const bareEach = ((await pss(bare.process.pid)) - bareFirst) / FURTHER;
  await bare.quit();

  const vitrine = new Vitrine(desktop);
  const ids = [];
  for (let index = 0; index <= FURTHER; index++) {
    ids.push(await publishAs(vitrine, `Page ${index}`, page(index)));
  }
  await open(vitrine, ids[0]);
  const first = await pss(vitrine.app.pid);
  const windows = [];
  for (const id of ids.slice(1)) windows.push(await open(vitrine, id));
  const each = ((await pss(vitrine.app.pid)) - first) / FURTHER;
  report("Memory of a further viewer, against bare", each, bareEach, "MiB", { most: 1.3 });

  for (const window of windows) await desktop.close(window);
  for (let turn = 0; turn < 200; turn++) {
    await desktop.close(await open(vitrine, ids[1 + (turn % FURTHER)]));
  }
  const after = await pss(vitrine.app.pid);
  report("Memory after 200 opens, against before", after, first, "MiB", { most: 1.1 });
}

export async function idle({ desktop }) {
  const SPAN_MS = 30_000;
  const vitrine = new Vitrine(desktop);
  const still = readFileSync("ui/sample/second.html", "utf8");
  for (let index = 0; index < 5; index++) {
    await open(vitrine, await publishAs(vitrine, `Page ${index}`, still));
  }
  await sleep(3 * SETTLING_MS);
  const used = meterProcessor(vitrine.app.pid);
  await sleep(SPAN_MS);
  const share = (100 * used()) / SPAN_MS;
  report("Idle with five pages, against 0.5% of a core", share, 0.5, "%", { most: 1 });
}
