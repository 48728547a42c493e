/** What an observer would be told of a target that has come wholly into view. */
export function inFullView(target: Element): IntersectionObserverEntry {
  const box = target.getBoundingClientRect();
  return {
    target,
    time: performance.now(),
    isIntersecting: true,
    intersectionRatio: 1,
    boundingClientRect: box,
    intersectionRect: box,
    rootBounds: document.documentElement.getBoundingClientRect(),
  };
}
