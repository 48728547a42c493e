// A picture of a page should show where its entry animations end, not their first frame.
import { intercept } from "../../shared/intercept";
import { now } from "../faults/native-functions";
import { addStyleSheet, styleOf } from "./elements";
import { observesLayout, passFrame } from "./hurry";
import { wantsFrame } from "./page-frames";
import { pageNow, pushClock } from "./page-time";
import { nextFrame } from "./waiting";

/** The step is small, because libraries and games treat a long frame as a stall. */
const CLOCK_STEP_MS = 120;
const MOST_CLOCK_STEPS = 20;
/** After this much real time, the steps that are left are taken as one. */
const STEPPING_TIMEOUT_MS = { document: 1000, canvas: 150 };
/** Counters that step once a tick need every tick. */
const COUNTER_TIMEOUT_MS = 2500;
const QUIET_MS = 70;
/** A tryout takes over after this many frames. */
const FIRST_FRAMES = 4;

let intervals = 0;
/** Text that never stops changing is a clock or a frame rate, so it is waited for only once. */
let neverStops = false;

export function watchIntervals(): void {
  intercept(window, "setInterval", (proceed, [, period]) => {
    if (!(period > QUIET_MS)) intervals++;
    return proceed();
  });
}

/** Lets an animation loop run a few frames, so that a verdict does not depend on how quick a check is. */
export async function runFirstFrames(): Promise<void> {
  if (!wantsFrame()) return;
  for (let frames = 0; frames < FIRST_FRAMES && wantsFrame(); frames++) await passFrame();
  if (observesLayout()) await nextFrame();
}

export function finishAnimations(): void {
  for (const animation of document.getAnimations()) {
    const { effect, timeline, playState, playbackRate } = animation;
    if (timeline && timeline !== document.timeline) continue;
    const ends = effect?.getComputedTiming().endTime !== Infinity;
    if (ends && playState === "running" && playbackRate !== 0) animation.finish();
  }
}

/** Turns what each animation shows now into plain styles, which outlast it. */
export function freezeAnimations(): void {
  const rules = document.getAnimations().map((animation, index) => {
    const effect = animation.effect as KeyframeEffect | null;
    if (!effect?.target) return "";
    const { target, pseudoElement } = effect;
    const style = styleOf(target, pseudoElement ?? undefined);
    const declarations = [...new Set(effect.getKeyframes().flatMap(Object.keys))]
      .filter((key) => key !== "offset")
      .map((key) => key.replace(/[A-Z]/g, "-$&").toLowerCase())
      .map((name) => `${name}: ${style.getPropertyValue(name)} !important;`);
    const mark = `data-vitrine-frozen-${index}`;
    target.toggleAttribute(mark, true);
    return `[${mark}]${pseudoElement ?? ""} { ${declarations.join("")} }`;
  });
  addStyleSheet(rules.join("\n"));
}

/** Runs script-driven animation ahead by a few seconds, and ends the rest. */
export async function fastForward(): Promise<void> {
  const [started, pageStarted] = [now(), pageNow()];
  let wrote = intervals > 0 ? pageStarted : -Infinity;
  let target: keyof typeof STEPPING_TIMEOUT_MS = "canvas";
  const changes = new MutationObserver((records) => {
    target = "document";
    if (records.some(({ type }) => type !== "attributes")) wrote = pageNow();
  });
  changes.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });

  finishAnimations();
  for (let stepsLeft = MOST_CLOCK_STEPS, isObserved = true; ;) {
    const isAnimating = wantsFrame() && stepsLeft > 0;
    neverStops ||= pageNow() - pageStarted > COUNTER_TIMEOUT_MS;
    const isCounting = pageNow() - wrote < QUIET_MS && !neverStops;
    if (isAnimating) {
      const steps = now() - started > STEPPING_TIMEOUT_MS[target] ? stepsLeft : 1;
      stepsLeft -= steps;
      pushClock(steps * CLOCK_STEP_MS);
    }
    if (isAnimating || isCounting) {
      await passFrame();
      isObserved = !observesLayout();
    } else if (!isObserved) {
      // What watches its own size may start another animation.
      await nextFrame();
      isObserved = true;
    } else break;
  }
  changes.disconnect();
  finishAnimations();
}
