// Lets each box that scrolls grow to the height of its content, and the boxes around it with it.
import {
  boxOf,
  forceStyles,
  isOutOfFlow,
  isRoot,
  isShown,
  laidOut,
  selfAndAncestors,
  parentOf,
  root,
  styleOf,
} from "./elements";
import { pacedEach, pacedFilter } from "./progress";

const overflowOf = (element: Element) => element.scrollHeight - element.clientHeight;

function scrollsInside(element: Element): boolean {
  if (!/auto|scroll/.test(styleOf(element).overflowY) || overflowOf(element) < 2) return false;
  // The root's overflow, or else the body's, belongs to the viewport.
  if (isRoot(element) && (element === root() || styleOf(root()).overflow === "visible"))
    return false;
  const { right, left, width, height } = boxOf(element);
  const isOffScreen = right <= 1 || left >= window.innerWidth - 1 || width < 2 || height < 2;
  return !isOffScreen && !element.matches("select") && isShown(element);
}

export const findScrollers = (): Promise<Element[]> => pacedFilter(laidOut(), scrollsInside);

const heightOf = (element: Element) => (element as HTMLElement).offsetHeight ?? 0;

function setMinHeight(element: Element, height: number): void {
  const style = styleOf(element);
  const edges = [
    style.paddingTop,
    style.paddingBottom,
    style.borderTopWidth,
    style.borderBottomWidth,
  ];
  const inset = style.boxSizing === "border-box" ? [] : edges.map(parseFloat);
  forceStyles(element, { "min-height": `${inset.reduce((rest, edge) => rest - edge, height)}px` });
}

/** Removes whatever ties an element's height to its container's or the viewport's. */
function releaseHeight(element: Element, height: number): void {
  const style = styleOf(element);
  const parent = parentOf(element);
  const around = parent && styleOf(parent);
  if (isOutOfFlow(element)) {
    forceStyles(element, { top: style.top, bottom: "auto" });
    if (style.position === "fixed") forceStyles(element, { position: "absolute" });
  } else if (around?.display.includes("flex") && around.flexDirection.startsWith("column")) {
    forceStyles(element, { "flex-basis": "auto", "flex-shrink": "0" });
  }
  if (style.position === "sticky") forceStyles(element, { position: "relative", inset: "auto" });
  // Unlike `hidden`, `clip` leaves a box that can be split across sheets of paper.
  const sideways = style.overflowX === "hidden" ? "clip" : style.overflowX;
  const isWide = element.scrollWidth > element.clientWidth + 1 && sideways !== "clip";
  if (!isWide && style.overflowY !== "visible") {
    forceStyles(element, {
      "overflow-y": "visible",
      "overflow-x": sideways === "clip" ? "clip" : "visible",
    });
    if (/^(auto|0px)$/.test(style.minWidth)) forceStyles(element, { "min-width": "0" });
    if (style.display === "block") forceStyles(element, { display: "flow-root" });
  }
  forceStyles(element, {
    height: "auto",
    "max-height": "none",
    "aspect-ratio": "auto",
    contain: "none",
  });
  setMinHeight(element, height);
}

/**
 * A sibling that took its height from a released parent keeps that height, or goes on filling the
 * row.
 */
function keepHeight(element: Element, height: number, filledRow: boolean): void {
  if (filledRow) {
    forceStyles(element, { height: "auto", "max-height": "none", "align-self": "stretch" });
    setMinHeight(element, height);
  } else if (heightOf(element) < height - 1) {
    forceStyles(element, { height: `${height}px`, "box-sizing": "border-box", flex: "none" });
  }
}

/** Expands every scrolling box, and returns whether there were any. */
export async function unrollScrollers(): Promise<boolean> {
  const scrollers = await findScrollers();
  const growing = new Set(scrollers.flatMap(selfAndAncestors));
  const heights = new Map<Element, number>();
  for (const element of growing)
    for (const each of [element, ...element.children]) heights.set(each, heightOf(each));
  const neighbours = [...heights.keys()].filter(
    (each) => !growing.has(each) && heights.get(each) && !isOutOfFlow(each),
  );
  const fillers = new Set(
    neighbours.filter((each) => {
      const parent = parentOf(each);
      const isInRow = parent && /flex|grid/.test(styleOf(parent).display);
      return isInRow && heights.get(each) === parent.clientHeight && !each.matches("canvas, img");
    }),
  );

  await pacedEach(growing, (element) => releaseHeight(element, heights.get(element) ?? 0));
  await pacedEach(neighbours, (each) =>
    keepHeight(each, heights.get(each) ?? 0, fillers.has(each)),
  );

  // Text areas, fixed grid rows and positioned panes do not grow with their content by themselves.
  const deepestFirst = [...growing].sort(
    (a, b) => selfAndAncestors(b).length - selfAndAncestors(a).length,
  );
  await pacedEach(deepestFirst, (element) => {
    if (!isRoot(element) && overflowOf(element) > 1)
      setMinHeight(element, heightOf(element) + overflowOf(element));
  });
  return scrollers.length > 0;
}
