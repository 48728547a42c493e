// WebKitGTK gives a still page a frame only at the screen's next tick, and a page that needs painting
// one at once. So the stage has a small element painted again, in a way that the page cannot notice:
// making a highlight repaints its range, even if the highlight is never shown.

/** Painting more than this many pixels could take longer than the wait that it saves. */
const LARGEST_AREA = 100_000;
const MOST_CANDIDATES = 200;

// A page may give these names to its own things. Older engines have no highlights.
const { Highlight } = window as Partial<typeof window>;
let range: Range | undefined;
let repainted: Element | undefined;

function isSmallAndInView(element: Element): boolean {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const isInView = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
  return isInView && Math.min(width, height) > 1 && width * height <= LARGEST_AREA;
}

function findSmallElement(): Element | undefined {
  const elements = document.body?.getElementsByTagName("*");
  for (let at = 0; at < MOST_CANDIDATES; at++) {
    const element = elements?.[at];
    if (!element || isSmallAndInView(element)) return element;
  }
}

/** Brings the next frame forward. With nothing small in view, it comes at its usual time. */
export function askForEarlyFrame(): void {
  if (!Highlight) return;
  if (!repainted || !isSmallAndInView(repainted)) repainted = findSmallElement();
  if (!repainted) return;
  range ??= new Range();
  range.setStartBefore(repainted);
  range.setEnd(repainted, 0);
  new Highlight(range);
}
