// A likeness has no scripts, so what they keep back until it is scrolled to has to come out first.
import type { Memory } from "../bridge/likeness/memory";
import { inFullView } from "../bridge/stage/sighting";

/** Entry animations and counters have this long to end. */
const PATIENCE_MS = 2000;
const STILL_MS = 200;

/** Whether it lies over a neighbour, as the slides of a carousel do. */
function isStacked(element: Element): boolean {
  const { offsetTop, offsetLeft } = element as HTMLElement;
  const neighbours = [element.previousElementSibling, element.nextElementSibling] as HTMLElement[];
  return neighbours.some(
    (each) =>
      each?.offsetHeight > 0 && each.offsetTop === offsetTop && each.offsetLeft === offsetLeft,
  );
}

/** Whether an element is out of sight, faded out, and ready to fade or slide in. */
export function awaitsScroll(element: Element): boolean {
  const { opacity, position, transform, transitionDuration } = getComputedStyle(element);
  if (Number(opacity) > 0.1 || /absolute|fixed/.test(position)) return false;
  const { top, bottom, width, height } = element.getBoundingClientRect();
  if (width === 0 || (top < window.innerHeight * 0.8 && bottom > 0)) return false;
  if (element.matches("[aria-hidden=true], [inert]") || isStacked(element)) return false;
  // What is smaller, and not displaced, is a button that waits for the pointer.
  return transform !== "none" || (parseFloat(transitionDuration) > 0 && width > 160 && height > 16);
}

/**
 * Tells the page's observers that all their targets are in view. Gives the way to let them hear the
 * truth again, or null if all were in view already.
 */
export function feignSight({ watches }: Memory): (() => void) | null {
  const isShown = (target: Element) => target.getClientRects().length > 0;
  const waiting = [...watches].filter(([, { targets }]) =>
    [...targets].some(([target, isSeen]) => !isSeen && isShown(target)),
  );
  for (const [observer, { callback, targets }] of waiting) {
    // Last first, so that a table of contents ends up marking the first section.
    for (const target of [...targets.keys()].reverse().filter(isShown)) {
      try {
        if (targets.has(target)) callback.call(observer, [inFullView(target)], observer);
      } catch (error) {
        reportError(error);
      }
    }
  }
  if (waiting.length === 0) return null;
  return () => {
    for (const [observer, { targets }] of waiting) {
      for (const target of [...targets.keys()]) {
        observer.unobserve(target);
        observer.observe(target);
      }
    }
  };
}

/** Waits until the page has stopped changing its elements and asking for frames. */
export async function stillness({ later }: Memory): Promise<void> {
  const started = performance.now();
  let stirred = started;
  const stir = () => (stirred = performance.now());
  const changes = new MutationObserver(stir);
  changes.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  const { requestAnimationFrame: ask } = window;
  window.requestAnimationFrame = (callback) => (stir(), ask.call(window, callback));
  do await new Promise((resolve) => later(resolve, STILL_MS / 4));
  while (performance.now() < Math.min(stirred + STILL_MS, started + PATIENCE_MS));
  window.requestAnimationFrame = ask;
  changes.disconnect();
}
