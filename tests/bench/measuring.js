import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMAND } from "../support/vitrine.js";

export const example = (name) => join(dirname(COMMAND), "examples", name);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
}

/** Times `work` in milliseconds, after a pause in which earlier work can finish. */
export async function timed(work, rest = 250) {
  await sleep(rest);
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median of several runs, after one that warms up. */
export async function typical(measure, runs = 5) {
  const times = [];
  for (let run = 0; run <= runs; run++) times.push(await measure(run));
  return median(times.slice(1));
}

/** The mean of the largest tenth of some values. */
function slowestTenth(values) {
  const largest = values.toSorted((a, b) => b - a).slice(0, Math.ceil(values.length / 10));
  return sum(largest) / largest.length;
}

const figure = (value, unit) => `${value.toFixed(1)} ${unit}`.padStart(11);
const columns = (what, values, unit) =>
  what.padEnd(52) + values.map((value) => figure(value, unit)).join(" against ");

/** A ratio as its target states it. `most` bounds the ratio, and `least` its inverse. */
const times = (ratio, { least }) => `${(least ? 1 / ratio : ratio).toPrecision(3)}×`;

/** A part of a time cannot meet the whole's target, so it gets only its ratio. */
function judged(ratio, { most, least, isPart }) {
  if (isPart) return times(ratio, { least });
  const [target, isMet] = least
    ? [`at least ${least}`, 1 / ratio >= least]
    : [`at most ${most}`, ratio <= most];
  return `${times(ratio, { least })} (${target}): ${isMet ? "met" : "MISSED"}`;
}

/** Prints a figure beside its baseline, and their ratio beside its target. */
export function report(what, own, baseline, unit, target) {
  console.log(`${columns(what, [own, baseline], unit)}  ${judged(own / baseline, target)}`);
}

/** Prints the medians of pages' times, and the median and the slowest tenth of their ratios. */
export function reportPages({ verbose }, what, pages, own, baselines, target) {
  const ratios = own.map((time, index) => time / baselines[index]);
  const medians = columns(what, [median(own), median(baselines)], "ms");
  const tenth = pages.length > 1 ? `; slowest tenth ${times(slowestTenth(ratios), target)}` : "";
  console.log(`${medians}  ${judged(median(ratios), target)}${tenth}`);
  if (!verbose || pages.length === 1) return;
  pages.forEach(({ name }, index) => {
    const pair = columns(`  ${name.slice(-49)}`, [own[index], baselines[index]], "ms");
    console.log(`${pair}  ${times(ratios[index], target)}`);
  });
}

/** Prints the median and the slowest tenth of pages' times that have no baseline. */
export function reportTimes({ verbose }, what, pages, own) {
  const tenth = `slowest tenth ${slowestTenth(own).toFixed(1)} ms`;
  console.log(`${columns(what, [median(own)], "ms")}; ${tenth}`);
  if (!verbose) return;
  pages.forEach(({ name }, index) =>
    console.log(columns(`  ${name.slice(-49)}`, [own[index]], "ms")),
  );
}

/** The baseline app, which uses the renderer that Vitrine chooses on a screen with no GPU. */
export class Bare {
  #lines;

  constructor(desktop, path) {
    const env = { ...desktop.env, WEBKIT_DISABLE_DMABUF_RENDERER: "1" };
    this.process = desktop.spawn(example("bare"), [path], { env, stdin: "pipe", stdout: "pipe" });
    this.#lines = createInterface({ input: this.process.stdout });
    this.loaded = once(this.#lines, "line");
  }

  /** Resolves when the page has loaded. `command` is "load" or "open". */
  tell(command, path) {
    this.process.stdin.write(`${command} ${path}\n`);
    return once(this.#lines, "line");
  }

  async quit() {
    this.process.kill();
    await once(this.process, "exit");
  }
}
