// Gives a driven deck the time to finish a slide, but not to advance by itself.
import { finishAnimations } from "../bridge/stage/animations";
import { addStyleSheet } from "../bridge/stage/elements";
import { nextFrame } from "../bridge/stage/waiting";
import { intercept } from "../shared/intercept";
import { runAhead } from "../tryout/run-ahead";
import { hasTimers, holdTimers } from "../tryout/virtual-time";
import { workDone } from "../tryout/work";
import { shadowRoots, styleScopes } from "./shadow-roots";
import { areTwins, look } from "./sight";

/** A deck that advances by itself waits at least this long, with a timeout or with an interval. */
const AUTOPLAY_MS = { timeout: 1900, interval: 800 };
/** A slide that is exported has this long to finish. */
export const FINISH_MS = 5000;

const START_MS = 1200;

let hasScrolled = false;
let wasAnimated = false;
let isStill = false;

export function holdAutoplay(): void {
  holdTimers((wait, repeats) => wait >= AUTOPLAY_MS[repeats ? "interval" : "timeout"]);
}

/** Lets all the timers run that finishing a slide may need. */
export function holdOnlyLongTimers(): void {
  holdTimers((wait) => wait > FINISH_MS);
}

export function holdNoTimers(): void {
  holdTimers(() => false);
}

/** Smooth scrolling takes real time, which virtual time cannot hurry. */
function scrollInstantly(): void {
  addStyleSheet("* { scroll-behavior: auto !important }");
  for (const owner of [window, Element.prototype]) {
    for (const name of ["scroll", "scrollTo", "scrollBy", "scrollIntoView"]) {
      intercept(owner, name, (proceed, args) => {
        if (typeof args[0] === "object") args[0] = { ...args[0], behavior: "instant" };
        hasScrolled = true;
        return proceed();
      });
    }
  }
}

/**
 * Returns whether the page did nothing in the time that last passed, and has nothing waiting. Until
 * it is used again, more time would then change nothing.
 */
export const standsStill = (): boolean => isStill;

const isAnimated = (): boolean =>
  styleScopes().some((scope) => scope.getAnimations().some((it) => it.playState === "running"));

export async function letPass(ms: number): Promise<void> {
  // An animation that was finished last time has yet to send its events.
  const [work, wasMoving] = [workDone(), hasScrolled || wasAnimated];
  // Scroll events and intersections come only with a real frame.
  if (hasScrolled) await nextFrame();
  hasScrolled = false;
  await runAhead(ms);
  wasAnimated = isAnimated();
  isStill = !wasMoving && !hasScrolled && !wasAnimated && !hasTimers() && work === workDone();
  finishAnimations();
  // The document does not list the animations in its shadow trees.
  for (const shadowRoot of shadowRoots()) {
    for (const animation of shadowRoot.getAnimations()) {
      const ends = animation.effect?.getComputedTiming().endTime !== Infinity;
      if (ends && animation.playbackRate !== 0) animation.finish();
    }
  }
}

/** Lets the page start, and waits out a loading screen, which is no slide. */
export async function begin(): Promise<void> {
  scrollInstantly();
  holdAutoplay();
  await letPass(START_MS);
  const isLoading = () => {
    const { pieces, covered, panels } = look();
    const isSlide = (element: Element) => panels.some((panel) => areTwins(panel, element));
    return pieces.length === 0 || covered.some((it) => it.childElementCount > 0 && !isSlide(it));
  };
  holdTimers((wait, repeats) => repeats && wait >= AUTOPLAY_MS.interval);
  for (let waited = 0; waited < FINISH_MS && isLoading(); waited += 500) await letPass(500);
  holdAutoplay();
}
