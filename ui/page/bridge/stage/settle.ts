import { config } from "../config";
import { fetch, listen, now } from "../faults/native-functions";
import { areDiagramsComing, hasNewDiagrams, usesMermaid } from "./diagrams";
import { countElements } from "./elements";
import { canHurry, FRAME_MS, observesLayout, skipToNextCallback } from "./hurry";
import { hasHeavyFrames, runFrame, wantsFrame } from "./page-frames";
import { nextTimer, pageNow } from "./page-time";
import { hasCode } from "./usable";
import { StallTimer } from "./stall-timer";
import { advance } from "./progress";
import { nextFrame, nextTask, pause } from "./waiting";
import { abandonJobs, isBusy, hasHeldWork, messagesSent, someWorkEnds } from "./pending-work";

const IS_EXPORT = config.mode === "export";
/**
 * A check covers the page's first second, plus a little for a timer that a load handler sets to 1
 * s.
 */
const FIRST_SECOND_MS = 1000 + 50;
/**
 * This limit is for loading and for held work, which may have libraries to fetch or diagrams to
 * draw.
 */
const LONG_STALL_MS = 10_000;
/** This limit is for a page's own work after loading. An export cannot warn, so it waits longer. */
const STALL_MS = IS_EXPORT ? LONG_STALL_MS : 3000;
/** This limit is for work that keeps making progress. The app ends a step after ten minutes. */
const LONGEST_MS = (IS_EXPORT ? 8 : 2) * 60_000;
/** An agent gives up on a call after a minute, so a check only parses the diagrams left by then. */
const DRAWING_MS = IS_EXPORT ? Infinity : 40_000;
const POLL_MS = 100;
/** After this much skipped time, the page's requests and observers get to catch up. */
const LONGEST_HURRY_MS = 250;

const STILL_LOADING =
  "The page had not finished loading, and had stood still for 10 s. What it does once it has loaded was not checked.";
const STILL_DRAWING =
  "The page was still drawing diagrams when the check ended. The layout of the rest, and what the page does afterwards, was not checked.";
const STILL_WAITING =
  "The page was still waiting for a request or other work when the check ended. What it does afterwards was not checked.";

let loading: Promise<number>;
const unfinished = new Set<string>();

/** Returns a sentence for each thing that the stage has stopped waiting for. */
export const describeUnfinished = (): string[] => [...unfinished];

export function watchLoading(): void {
  loading = new Promise((resolve) =>
    listen(window, "load", () => void nextTask().then(() => resolve(pageNow()))),
  );
}

/** Waits for the page's requests to be answered, and counts them. `import()` shows only here. */
export const countRequests = (): Promise<string> =>
  fetch("/.vitrine/quiet").then(
    (response) => response.text(),
    () => "",
  );

async function drainMessages(deadline: number): Promise<void> {
  let sent;
  do {
    sent = messagesSent();
    await nextTask();
  } while (sent !== messagesSent() && pageNow() < deadline);
}

function stopWaiting(cutoff: number): void {
  const isDrawing = areDiagramsComing() || (hasHeldWork() && usesMermaid());
  if (isDrawing && IS_EXPORT)
    throw new Error("its diagrams never finished drawing, so the export would lack some");
  unfinished.add(isDrawing ? STILL_DRAWING : STILL_WAITING);
  abandonJobs(cutoff);
  advance();
}

/** To a page that runs no code, a frame brings only the layout that asks for its fonts and pictures. */
const needsFrame = (): boolean =>
  observesLayout() || wantsFrame() || window.length > 0 || hasCode();

/** Waits until nothing is pending that started, or is due, by `cutoff`, which is in the page's time. */
export async function waitUntilIdle(cutoff: number): Promise<void> {
  const timer = new StallTimer();
  const hasRealWork = () => hasHeldWork() || isBusy(cutoff) || areDiagramsComing();
  const isTimerDue = () => nextTimer() <= cutoff;
  const isPending = () =>
    hasRealWork() || (isTimerDue() && (nextTimer() < pageNow() + FRAME_MS || !canHurry()));
  const noteDiagrams = (): boolean => {
    if (!hasNewDiagrams()) return false;
    // A page that draws one diagram after another may pause between them.
    cutoff = Math.max(cutoff, pageNow() + FIRST_SECOND_MS);
    advance();
    return true;
  };
  let requests = await Promise.race([countRequests(), pause(LONG_STALL_MS)]);

  for (let isFirst = true; ;) {
    noteDiagrams();
    if (timer.elapsed > LONGEST_MS || (now() > DRAWING_MS && areDiagramsComing()))
      return stopWaiting(cutoff);
    if (timer.hasStalledFor(hasHeldWork() ? LONG_STALL_MS : STALL_MS)) return stopWaiting(cutoff);
    if (isPending()) {
      await Promise.race([someWorkEnds(), pause(hasHeavyFrames() ? FRAME_MS : POLL_MS)]);
      if (hasHeavyFrames()) await runFrame();
      continue;
    }
    if (!isFirst || needsFrame()) await nextFrame();
    else document.documentElement?.getBoundingClientRect();
    isFirst = false;
    await drainMessages(cutoff);
    const before = requests;
    const answered = document.fonts.ready.then(countRequests);
    requests = await Promise.race([answered, pause(STALL_MS)]);
    if (noteDiagrams() || isPending()) continue;
    if (requests === undefined) return stopWaiting(cutoff);
    // Requests that start after the cutoff are taken for polling.
    if (requests !== before && pageNow() <= cutoff) continue;
    if (!isTimerDue()) return;
    const until = pageNow() + LONGEST_HURRY_MS;
    while (isTimerDue() && canHurry() && !hasRealWork() && pageNow() < until)
      await skipToNextCallback();
  }
}

/**
 * Waits for as long as the parser adds elements. The load event may never arrive: `document.open()`
 * drops its listener, and `window.stop()` the event itself.
 */
async function loadedOrStalled(): Promise<number> {
  const timer = new StallTimer();
  for (let most = 0; ;) {
    await pause(POLL_MS);
    if (document.readyState === "complete") return pageNow();
    if (document.readyState === "loading" && countElements() > most) {
      most = countElements();
      advance();
    }
    if (timer.hasStalledFor(LONG_STALL_MS) || timer.elapsed > LONGEST_MS) break;
  }
  unfinished.add(STILL_LOADING);
  return pageNow();
}

/** Resolves with the time at which the page had loaded, or had stopped loading. */
export const whenLoaded = (): Promise<number> => Promise.race([loading, loadedOrStalled()]);

/** This is the time at which the page's first second ends. */
export let cutoff = 0;

export async function settle(): Promise<void> {
  // The app asks again when the page was kept waiting by a library that had to be fetched.
  unfinished.clear();
  cutoff = (await whenLoaded()) + FIRST_SECOND_MS;
  advance();
  await waitUntilIdle(cutoff);
}
