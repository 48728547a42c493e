// Shows the content that a page loads or fades in only when it is scrolled to.
import { listenedEventTypes } from "../faults/callbacks";
import { intercept } from "../../shared/intercept";
import { countDiagrams, usesMermaid } from "./diagrams";
import { boxOf, countElements, forceStyles, isOutOfFlow, laidOut, root, styleOf } from "./elements";
import { recordDetails, openAllDetails } from "./details-elements";
import { fastForward, finishAnimations } from "./animations";
import { advance, pacedEach, pacedFilter } from "./progress";
import { findScrollers } from "./scrollers";
import { waitUntilIdle } from "./settle";
import { fullyVisibleEntry } from "../../shared/intersection-entry";
import { passFrame } from "./hurry";
import { pageNow } from "./page-time";

/** What is revealed may bring more, but an endless feed has to stop somewhere. */
const MOST_ROUNDS = { check: 3, export: 20 };
/** A page that adds diagrams gets more rounds than a feed, so that all of them are drawn. */
const MOST_ROUNDS_WITH_DIAGRAMS = 200;
/** A page that observes afresh each time it renders always has more to announce, yet never grows. */
const MOST_ROUNDS_WITHOUT_GROWTH = 3;
/** A longer page takes more steps, since no screen may be skipped. */
const USUAL_SCROLL_STEPS = 40;
/** This wait allows for reveals that are staggered with timers. */
const STAGGER_MS = 1000;
/** A check waits only for what a reveal sets off at once, since most of it is decoration. */
const CHECK_WAIT_MS = 50;

type ObserverRecord = {
  callback: IntersectionObserverCallback;
  /** This maps each target to how far down the page it was when it was last announced. */
  targets: Map<Element, number | undefined>;
};
const observers = new Map<IntersectionObserver, ObserverRecord>();
let ignoresRealEntries = false;

export function recordObservers(): void {
  // Only the bridge has listened so far.
  listenedEventTypes.clear();
  const { prototype } = IntersectionObserver;
  intercept(window, "IntersectionObserver", (proceed, args) => {
    const [callback] = args;
    // Once all is revealed, a real entry that says a section is out of view would hide it again.
    args[0] = (...entries: unknown[]) => ignoresRealEntries || callback.apply(observer, entries);
    const observer: IntersectionObserver = proceed();
    observers.set(observer, { callback, targets: new Map() });
    return observer;
  });
  for (const method of ["observe", "unobserve", "disconnect"]) {
    intercept(prototype, method, (proceed, [target], observer) => {
      proceed();
      const targets = observers.get(observer)?.targets;
      if (method === "observe") targets?.set(target, targets.get(target));
      else if (method === "unobserve") targets?.delete(target);
      else targets?.clear();
    });
  }
}

const topOf = (element: Element): number => boxOf(element).top + window.scrollY;

/** An observer's only target may mark the end of a list, and is due again when that has grown. */
function isDue({ targets }: ObserverRecord, target: Element): boolean {
  if (!targets.has(target) || target.getClientRects().length === 0) return false;
  const announcedAt = targets.get(target);
  return announcedAt === undefined || (targets.size === 1 && topOf(target) > announcedAt + 20);
}

/** Tells each observer that its targets are in view. Returns whether there were any. */
async function announceTargets(): Promise<boolean> {
  const due = [];
  // All are measured first, since each callback may have the page laid out again.
  for (const [observer, record] of observers) {
    // The last goes first, so that a table of contents ends up marking the first section.
    for (const target of [...record.targets.keys()].reverse()) {
      if (!isDue(record, target)) continue;
      record.targets.set(target, topOf(target));
      due.push({ observer, watch: record, entry: fullyVisibleEntry(target) });
    }
  }
  await pacedEach(due, ({ observer, watch: record, entry }) => {
    try {
      if (record.targets.has(entry.target)) record.callback.call(observer, [entry], observer);
    } catch (error) {
      reportError(error);
    }
  });
  return due.length > 0;
}

function isFadedOut(element: Element): boolean {
  const { opacity, visibility } = styleOf(element);
  return Number(opacity) < 0.5 || visibility === "hidden";
}

const rangeOf = (scroller: Element): number => scroller.scrollHeight - scroller.clientHeight;

/** Scrolls, and tells the page so at once. The engine would do that only with its next frame. */
function scrollAndTell(scroller: Element, top: number): void {
  const bubbles = scroller === (document.scrollingElement ?? root());
  scroller.scrollTo({ top, behavior: "instant" });
  (bubbles ? document : scroller).dispatchEvent(new Event("scroll", { bubbles }));
}

/**
 * Scrolls past every screen below `from` for the page's listeners, and keeps what they show
 * visible.
 */
async function scrollDown(scroller: Element, from: number, fadedOut: Set<Element>): Promise<void> {
  const [range, screen] = [rangeOf(scroller), Math.max(scroller.clientHeight, 100)];
  const step = Math.min(Math.max(screen * 0.6, range / USUAL_SCROLL_STEPS), screen * 0.9);
  for (let top = from + step; top < range + step; top += step) {
    scrollAndTell(scroller, top);
    advance();
    await passFrame();
    finishAnimations();
    for (const element of fadedOut) {
      if (isFadedOut(element)) continue;
      forceStyles(element, { opacity: "1", visibility: "visible", transform: "none" });
      fadedOut.delete(element);
    }
  }
}

/** Repeats `round` for as long as it finds more to do. Returns false if the page grows for ever. */
async function inRounds(mostRounds: number, round: () => Promise<boolean>): Promise<boolean> {
  const left = {
    drawing: MOST_ROUNDS_WITH_DIAGRAMS,
    growing: mostRounds,
    idle: MOST_ROUNDS_WITHOUT_GROWTH,
  };
  let most = countElements();
  while (left.idle > 0) {
    const drawn = countDiagrams();
    if (!(await round())) break;
    advance();
    if (countDiagrams() > drawn) left.drawing--;
    else if (countElements() > most) left.growing--;
    else left.idle--;
    if (left.drawing < 0 || left.growing < 0) return false;
    most = Math.max(most, countElements());
  }
  return true;
}

/** Scrolls each scroller to its end and back. Returns false if one of them has no end. */
async function scrollThrough(mostRounds: number, fadedOut: Set<Element>): Promise<boolean> {
  const viewport = document.scrollingElement ?? root();
  const scrollers = [viewport, ...(await findScrollers())];
  const reached = new Map<Element, number>();
  const hasEnd = await inRounds(mostRounds, async () => {
    const due = scrollers.filter((each) => rangeOf(each) > (reached.get(each) ?? 0));
    for (const scroller of due) {
      const from = reached.get(scroller) ?? 0;
      reached.set(scroller, rangeOf(scroller));
      await scrollDown(scroller, from, fadedOut);
    }
    if (due.length > 0) await waitUntilIdle(pageNow() + STAGGER_MS);
    return due.length > 0;
  });
  for (const scroller of reached.keys()) scrollAndTell(scroller, 0);
  return hasEnd;
}

const listensForScroll = (): boolean =>
  listenedEventTypes.has("scroll") || document.querySelector("[onscroll]") !== null;

/** An animation that follows the scroll position never finishes, so its last frame is applied. */
function endScrollAnimations(): void {
  for (const animation of document.getAnimations()) {
    const effect = animation.effect as KeyframeEffect | null;
    const { timeline } = animation;
    if (!effect?.target || !timeline || timeline === document.timeline) continue;
    const keyframes = effect.getKeyframes();
    const fadesOut = Number(keyframes.at(-1)?.opacity) === 0;
    animation.cancel();
    if (!fadesOut && styleOf(effect.target).position !== "fixed")
      effect.target.animate(keyframes, { fill: "both", pseudoElement: effect.pseudoElement });
  }
}

/** Starts loading lazy images and frames, and returns whether there were any. */
async function loadLazyContent(): Promise<boolean> {
  const isSkipped = (element: Element) => styleOf(element).contentVisibility === "auto";
  const isLazy = (element: Element) => element.getAttribute("loading") === "lazy";
  const waiting = await pacedFilter(laidOut(), (each) => isSkipped(each) || isLazy(each));
  const lazy = waiting.filter(isLazy);
  for (const each of waiting.filter(isSkipped))
    forceStyles(each, { "content-visibility": "visible" });
  for (const each of lazy) each.setAttribute("loading", "eager");
  return lazy.length > 0;
}

/**
 * Shows everything, for a picture or for paper. `hasNewWork` says that the page has just been given
 * something to do. Returns false if the page has no end.
 */
export async function showLazyContent(hasNewWork: boolean): Promise<boolean> {
  let isWhole = true;
  hasNewWork = (await loadLazyContent()) || hasNewWork;
  if (listensForScroll()) {
    const fadedOut = await pacedFilter(laidOut(), (each) => isFadedOut(each) && !isOutOfFlow(each));
    isWhole = await scrollThrough(MOST_ROUNDS.export, new Set(fadedOut));
    hasNewWork = true;
  }
  scrollTo({ left: 0, top: 0, behavior: "instant" });

  ignoresRealEntries = true;
  const hasEnd = await inRounds(MOST_ROUNDS.export, async () => {
    if (!(await announceTargets()) && !hasNewWork) return false;
    await waitUntilIdle(pageNow() + STAGGER_MS);
    await fastForward();
    hasNewWork = await loadLazyContent();
    return true;
  });
  endScrollAnimations();
  return isWhole && hasEnd;
}

/**
 * Runs the code that waits for scrolling or for a `<details>` to open, so that a check meets its
 * faults. Returns false if the page has no end.
 */
export async function runLazyParts(): Promise<boolean> {
  const listensForToggle =
    listenedEventTypes.has("toggle") || document.querySelector("[ontoggle]") !== null;
  const restoreDetails = listensForToggle ? recordDetails() : undefined;
  if (listensForToggle && openAllDetails()) await waitUntilIdle(pageNow() + CHECK_WAIT_MS);
  // Scrolling takes a frame for each screen, and every React page listens for it.
  const isWhole =
    listensForScroll() && usesMermaid() ? await scrollThrough(MOST_ROUNDS.check, new Set()) : true;

  ignoresRealEntries = true;
  const hasEnd = await inRounds(MOST_ROUNDS.check, async () => {
    if (!(await announceTargets())) return false;
    await waitUntilIdle(pageNow() + CHECK_WAIT_MS);
    return true;
  });
  restoreDetails?.();
  return isWhole && hasEnd;
}
