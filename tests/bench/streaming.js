// What a long streamed answer costs, against one of a tenth of its length.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { begins, builtInSettings, ScriptedModel } from "../support/scripted-model.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";
import { middleOf } from "./framebuffer.js";
import { median, report } from "./measuring.js";
import { meterProcessor } from "./resources.js";

const [SHORT, LONG] = [20_000, 200_000];
const CHUNK = 50;
const CHUNK_MS = 5;
/** A window that shows the last line this soon is not behind, as far as a person can tell. */
const PROMPT_MS = 250;
/** Each answer ends with this line, which can be told from any other on the screen. */
const BAR = "█".repeat(100);

const SECTION = readFileSync(join(import.meta.dirname, "section.md"), "utf8");
const [, CODE] = SECTION.match(/```ts\n([^]+?)```/);

function repeated(template, length) {
  let text = "";
  for (let count = 1; text.length < length; count++) text += template.replaceAll("NUMBER", count);
  return text.slice(0, text.lastIndexOf("\n", length) + 1);
}

const ANSWERS = {
  Markdown: (length) => repeated(`${SECTION}\n`, length),
  "one code block": (length) => `\`\`\`ts\n${repeated(CODE, length)}\`\`\`\n`,
};

/** The bytes that a process has written, to files and pipes alike. */
const bytesWritten = (pid) =>
  Number(readFileSync(`/proc/${pid}/io`, "utf8").match(/wchar: (\d+)/)[1]);

/** Whether the chat's lower half has a dark band across its middle, thicker than any border. */
function showsBar(framebuffer, bounds) {
  const middle = middleOf(bounds);
  const isDark = (x, y) => (framebuffer.colourAt({ x, y }) & 0xff) < 0xa0;
  const across = Array.from({ length: 50 }, (_, step) => middle.x + 3 * step);
  for (let y = middle.y; y < bounds.bottom - 20; y += 4) {
    if (across.every((x) => isDark(x, y) && isDark(x, y + 4))) return true;
  }
  return false;
}

async function stream({ desktop, framebuffer, vitrine, model, bounds }, text) {
  model.script(begins(""));
  await desktop.type("Go\n");
  await until("the model to be asked", () => model.stalled);
  await sleep(500);

  const { pid } = vitrine.app;
  const [processorMs, written, began] = [meterProcessor(pid), bytesWritten(pid), performance.now()];
  for (let at = 0; at < text.length; at += CHUNK) {
    const early = began + (at / CHUNK) * CHUNK_MS - performance.now();
    if (early > 0) await sleep(early);
    model.more(text.slice(at, at + CHUNK));
  }
  if (showsBar(framebuffer, bounds)) throw new Error("Something else looks like the last line");
  model.finish(`\n${BAR}`);
  const finished = performance.now();
  await until("the last line", () => showsBar(framebuffer, bounds), 10);
  const behind = performance.now() - finished;
  // The work at the end of a turn counts too.
  await sleep(500);
  const costs = { processor: processorMs(), written: (bytesWritten(pid) - written) / 1000, behind };
  await desktop.press("ctrl+n");
  await until("an empty chat", () => !showsBar(framebuffer, bounds));
  await sleep(500);
  return costs;
}

export async function streaming({ desktop, framebuffer, runs }) {
  const model = await ScriptedModel.start();
  desktop.beforeStop(() => model.stop());
  const vitrine = new Vitrine(desktop, { settings: builtInSettings(model) });
  await vitrine.json();
  const window = await desktop.window(/Vitrine$/);
  await sleep(2000);
  await desktop.activate(window);
  const app = { desktop, framebuffer, vitrine, model, bounds: await desktop.bounds(window) };
  const typicalCosts = async (text, count) => {
    const all = [];
    while (all.length < count) all.push(await stream(app, text));
    return (name) => median(all.map((costs) => costs[name]));
  };
  await stream(app, ANSWERS.Markdown(SHORT));
  for (const [what, answer] of Object.entries(ANSWERS)) {
    const short = await typicalCosts(answer(SHORT), runs);
    const long = await typicalCosts(answer(LONG), Math.ceil(runs / 3));
    const row = `Ten times the stream, ${what}`;
    report(`${row}: processor`, long("processor"), short("processor"), "ms", { most: 11 });
    report(`${row}: written`, long("written"), short("written"), "kB", { most: 11 });
    report(`${row}: behind`, long("behind"), PROMPT_MS, "ms", { most: 1 });
  }
}
