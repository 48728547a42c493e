// WebKit has no scroll anchoring, so the block being read is held still by hand.
import { find } from "./page";

/** Clear of the bar at the top of the window. */
const TOP = 48;

/** Notes where the reader is. The function that it gives goes back there after a reflow. */
export function markPlace(): () => void {
  const block = scrollY > 0 && firstInView(find(document, ".reader-report"));
  if (!block) return () => {};
  const { top } = block.getBoundingClientRect();
  return () => scrollBy(0, block.getBoundingClientRect().top - top);
}

export function keepPlaceOnResize(): void {
  let width = innerWidth;
  let goBack = markPlace();
  addEventListener("scroll", () => (goBack = markPlace()), { passive: true });
  addEventListener("resize", () => {
    if (innerWidth !== width) goBack();
    width = innerWidth;
  });
}

/** The first block that starts in view, or else the innermost one that runs into view. */
function firstInView(parent: Element): Element | undefined {
  const block = [...parent.children].find((child) => child.getBoundingClientRect().bottom > TOP);
  if (!block || block.getBoundingClientRect().top >= TOP || block.matches("p, svg")) return block;
  return firstInView(block) ?? block;
}
