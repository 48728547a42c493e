import type { Report } from "../../../protocol/wire";
import { hasFailedRequest, outsideAddress } from "../faults/outside-hosts";
import { now } from "../faults/native-functions";
import { reportsSoFar } from "../faults/reports";
import { isWaitingForCall } from "../faults/unanswered-calls";
import { isBlank } from "./blank";
import { examineDiagrams } from "./diagrams";
import { describeIllegible } from "./legibility";
import { finishAnimations, runFirstFrames } from "./animations";
import { observesLayout } from "./hurry";
import { hasHeavyFrames, runFrame } from "./page-frames";
import { describeOverflow, sidewaysScroll } from "./overflow";
import { pageNow } from "./page-time";
import { runLazyParts } from "./lazy-content";
import { describeUnfinished, cutoff, waitUntilIdle } from "./settle";
import { unchecked } from "./unchecked";
import { nextFrame, pause } from "./waiting";

const BLANK =
  "The page shows nothing: once it had loaded, no text, picture or control was visible.";
const ENDLESS =
  "The page goes on adding content as it is scrolled. What comes after the first few additions was not checked.";
/** This is long enough for the usual debounce of a resize handler. */
const RESIZE_MS = 300;

let wide = { width: 0, overflows: false };

const layoutWarning = (message: string): Report => ({
  type: "problem",
  kind: "layout",
  message,
  frames: [],
});

/** A page that is blank for a reason already reported needs no second report. */
function explainsBlankness(found: Report): boolean {
  if (found.type === "problem")
    return found.kind !== "console" && found.kind !== "layout" && !found.in_frame;
  // The page may not need the script, as with a polyfill. The app knows, and decides.
  if (found.role === "script") return false;
  return found.role !== "font" && found.role !== "style" && !!outsideAddress(found.url);
}

/**
 * An interval or an animation frame may yet draw something, so this waits out the page's first
 * second.
 */
async function staysBlank(): Promise<boolean> {
  for (;;) {
    finishAnimations();
    if (!isBlank() || isWaitingForCall()) return false;
    if (hasFailedRequest() || reportsSoFar().some(explainsBlankness)) return false;
    if (pageNow() > cutoff) return true;
    // What is still to come may be the engine's own work, so this time is not skipped.
    await pause(30);
    if (hasHeavyFrames()) await runFrame();
  }
}

export async function examine(): Promise<Report[]> {
  await runFirstFrames();
  if (await staysBlank())
    return [...reportsSoFar(), { type: "problem", kind: "blank", message: BLANK, frames: [] }];
  if (!document.documentElement) return reportsSoFar();
  const overflow = await describeOverflow();
  wide = { width: window.innerWidth, overflows: overflow !== undefined };
  const { illegible, unread } = await describeIllegible();
  const isWhole = await runLazyParts();
  const unparsed = await examineDiagrams();
  const unreached = [...describeUnfinished(), ...(isWhole ? [] : [ENDLESS]), ...unread];
  return [
    ...unreached.map(unchecked),
    ...unparsed,
    ...reportsSoFar(),
    ...[overflow ?? [], illegible].flat().map(layoutWarning),
  ];
}

/** Dragging a window's edge resizes a page many times. Chart.js misses once, if it is animating. */
async function resizeAgain(): Promise<void> {
  await runFirstFrames();
  const nudge = document.documentElement.animate({ marginRight: "2px" }, { fill: "both" });
  await nextFrame();
  nudge.cancel();
  await nextFrame();
  await runFirstFrames();
}

function describeOverflowAtRest(): Promise<string | undefined> {
  finishAnimations();
  return describeOverflow();
}

export async function examineNarrow(): Promise<Report[]> {
  if (wide.overflows || !document.documentElement) return [];
  const deadline = now() + 1000;
  while (window.innerWidth === wide.width && now() < deadline) await pause(2);
  if (sidewaysScroll() === 0) return [];
  // The page's scripts may be about to fit it to the new width.
  await nextFrame();
  await waitUntilIdle(pageNow() + RESIZE_MS);
  let overflow = await describeOverflowAtRest();
  if (overflow && observesLayout()) {
    await resizeAgain();
    overflow = await describeOverflowAtRest();
  }
  return overflow ? [layoutWarning(overflow)] : [];
}
