// Shows what a page keeps back until it is scrolled to.
import { heard } from "../faults/callbacks";
import { intercept } from "../faults/intercept";
import { now, scrollTo } from "../faults/originals";
import { force, isOutOfFlow, laidOut, root, styleOf } from "./elements";
import { fastForward, finishAnimations } from "./motion";
import { quiet } from "./settle";
import { inFullView } from "./sighting";
import { nextFrame } from "./waiting";

const MOST_SCROLL_STEPS = 40;
/** What is revealed may observe more, but an endless feed has to stop somewhere. */
const MOST_ROUNDS = 3;
/** For reveals that are staggered with timers. */
const STAGGER_MS = 1000;

type Watch = { callback: IntersectionObserverCallback; unseen: Set<Element> };
const watches = new Map<IntersectionObserver, Watch>();
let takenOver = false;

export function watchForReveals(): void {
  // Only the bridge has listened so far.
  heard.clear();
  const { prototype } = IntersectionObserver;
  intercept(window, "IntersectionObserver", (proceed, args) => {
    const [callback] = args;
    // Once all is revealed, the real news that a section is out of view would hide it again.
    args[0] = (...news: unknown[]) => takenOver || callback.apply(observer, news);
    const observer: IntersectionObserver = proceed();
    watches.set(observer, { callback, unseen: new Set() });
    return observer;
  });
  for (const [method, change] of [
    ["observe", "add"],
    ["unobserve", "delete"],
    ["disconnect", "clear"],
  ] as const) {
    intercept(prototype, method, (proceed, [target], observer) => {
      proceed();
      watches.get(observer)?.unseen[change](target);
    });
  }
}

/** Tells each observer that its targets are in view. Returns whether there were any. */
function announceTargets(): boolean {
  let announced = false;
  for (const [observer, { callback, unseen }] of [...watches]) {
    // Last first, so that a table of contents ends up marking the first section.
    for (const target of [...unseen].reverse()) {
      if (!unseen.has(target) || target.getClientRects().length === 0) continue;
      unseen.delete(target);
      announced = true;
      try {
        callback.call(observer, [inFullView(target)], observer);
      } catch (error) {
        reportError(error);
      }
    }
  }
  return announced;
}

function isVeiled(element: Element): boolean {
  const { opacity, visibility } = styleOf(element);
  return Number(opacity) < 0.5 || visibility === "hidden";
}

/** Scrolls from top to bottom for the page's scroll listeners, and keeps what they unveil. */
async function scrollThrough(scroller: Element, veiled: Set<Element>): Promise<void> {
  const isViewport = scroller === document.scrollingElement;
  const range = scroller.scrollHeight - scroller.clientHeight;
  const step = Math.max(scroller.clientHeight * 0.6, range / MOST_SCROLL_STEPS);
  if (range <= 0) return;
  for (let top = step; top < range + step; top += step) {
    scroller.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    finishAnimations();
    for (const element of veiled) {
      if (isVeiled(element)) continue;
      force(element, { opacity: "1", visibility: "visible", transform: "none" });
      veiled.delete(element);
    }
  }
  scroller.scrollTo({ top: 0, behavior: "instant" });
  (isViewport ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: isViewport }));
}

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

/** Returns whether anything was waiting. */
function loadLazyContent(): boolean {
  let waited = false;
  for (const element of laidOut()) {
    if (styleOf(element).contentVisibility === "auto")
      force(element, { "content-visibility": "visible" });
    if (element.getAttribute("loading") !== "lazy") continue;
    element.setAttribute("loading", "eager");
    waited = true;
  }
  return waited;
}

export async function reveal(scrollers: () => Element[]): Promise<void> {
  let stirred = loadLazyContent();
  if (heard.has("scroll") || document.querySelector("[onscroll]")) {
    const veiled = new Set([...laidOut()].filter((each) => isVeiled(each) && !isOutOfFlow(each)));
    for (const scroller of [document.scrollingElement ?? root(), ...scrollers().slice(0, 3)])
      await scrollThrough(scroller, veiled);
    stirred = true;
  }
  scrollTo({ left: 0, top: 0, behavior: "instant" });

  takenOver = true;
  for (let round = 0; round < MOST_ROUNDS && (announceTargets() || stirred); round++) {
    await quiet(now() + STAGGER_MS);
    await fastForward();
    stirred = loadLazyContent();
  }
  endScrollAnimations();
}
