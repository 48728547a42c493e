// Neither paper nor a picture scrolls sideways, so what is too wide is wrapped or scaled down.
import {
  allLaidOut,
  boxOf,
  forceStyles,
  isOutOfFlow,
  isRoot,
  laidOut,
  selfAndAncestors,
  parentOf,
  root,
  styleOf,
  viewportIsLocked,
} from "./elements";
import { overflowingElements } from "./overflow";
import { setZoom, spanOf } from "./paper/geometry";
import { FORMULAS, partTable, tightenTable, wrapFormula } from "./paper/wide-content";
import { pacedEach, pacedFilter } from "./progress";

/** Below this scale, a table reads better with its cells wrapped. */
const SMALLEST_READABLE_SCALE = 0.7;

const SMALLEST_SCALE = 0.4;

/** These cannot wrap as text does, so each is fitted by itself. */
export const RIGID = `table, pre, img, canvas, svg, ${FORMULAS}`;

const tooSmall = new Set<Element>();

const excessOf = (element: Element) => element.scrollWidth - element.clientWidth;

const widthOf = (element: Element) =>
  Math.max((element as HTMLElement).offsetWidth ?? boxOf(element).width, element.scrollWidth);

function shrink(element: Element, room: number, isOnPaper: boolean): void {
  if (element.matches("pre, pre > code")) {
    forceStyles(element, {
      "white-space": "pre-wrap",
      "overflow-wrap": "anywhere",
      "min-width": "0",
    });
    return;
  }
  if (element.matches("img, canvas, video, svg[viewBox]")) {
    forceStyles(element, { "max-width": `${room}px`, "min-width": "0", height: "auto" });
    return;
  }
  if (element instanceof HTMLTableElement && room / widthOf(element) < SMALLEST_READABLE_SCALE) {
    tightenTable(element);
    const parts = isOnPaper ? partTable(element, room) : [element];
    const widest = Math.max(...parts.map(widthOf));
    for (const part of parts) scaleDown(part, room, widest);
    return;
  }
  const formula = element.matches(FORMULAS) ? element : element.querySelector(":scope > .katex");
  if (formula) wrapFormula(formula);
  if (styleOf(element).display === "inline") forceStyles(element, { display: "inline-block" });
  scaleDown(element, room);
}

function scaleDown(element: Element, room: number, width = widthOf(element)): void {
  if (width <= room + 1) return;
  // A transform always fits but keeps the box's height, and WebKit's zoom will not shrink small
  // text, so zoom goes first and a transform takes the rest.
  const zoom = Math.max(room / width, SMALLEST_READABLE_SCALE) * 0.99;
  setZoom(element, zoom);
  const zoomed = widthOf(element);
  const scale = room / (zoomed * zoom);
  if (scale >= 1) return;
  if (scale * zoom < SMALLEST_SCALE) tooSmall.add(element);
  const height = (element as HTMLElement).offsetHeight ?? 0;
  const isReversed = styleOf(parentOf(element) ?? element).direction === "rtl";
  const marginBottom = parseFloat(styleOf(element).marginBottom) || 0;
  forceStyles(element, {
    width: `${zoomed}px`,
    "max-width": "none",
    overflow: "visible",
    scale: String(scale),
    "transform-origin": isReversed ? "100% 0" : "0 0",
    [isReversed ? "margin-left" : "margin-right"]: `${zoomed * (scale - 1)}px`,
    "margin-bottom": `${marginBottom + height * (scale - 1)}px`,
  });
}

function roomIn(element: Element): number {
  const { paddingLeft, paddingRight } = styleOf(element);
  return element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

function fitScroller(scroller: Element, isOnPaper: boolean): void {
  const style = styleOf(scroller);
  if (style.whiteSpace === "pre" || style.whiteSpace === "nowrap" || scroller.matches("pre")) {
    const wrapping = style.whiteSpace === "nowrap" ? "normal" : "pre-wrap";
    for (const each of [scroller, ...scroller.querySelectorAll("code")])
      forceStyles(each, { "white-space": wrapping, "overflow-wrap": "anywhere" });
  }
  if (style.display.includes("flex") && style.flexDirection.startsWith("row"))
    forceStyles(scroller, { "flex-wrap": "wrap" });
  if (excessOf(scroller) <= 1) return;
  const room = roomIn(scroller);
  if (scroller.matches("table")) {
    forceStyles(scroller, { display: "table", "max-width": "none" });
    return shrink(scroller, room, isOnPaper);
  }
  const wide = [...scroller.children].filter((child) => widthOf(child) > room + 1);
  for (const child of wide) {
    const inner = styleOf(child);
    const isRow = inner.display.includes("flex") && inner.flexDirection.startsWith("row");
    if (isRow && child.childElementCount > 2)
      forceStyles(child, { "flex-wrap": "wrap", width: "auto", "min-width": "0" });
    if (widthOf(child) > room + 1) shrink(child, room, isOnPaper);
  }
  // In a grid whose columns each fit by themselves, the columns wrap onto more rows.
  if (wide.length === 0 && style.display.includes("grid")) {
    const column = `${scroller.firstElementChild ? widthOf(scroller.firstElementChild) : room}px`;
    forceStyles(scroller, {
      "grid-auto-flow": "row",
      "grid-template-columns": `repeat(auto-fill, ${column})`,
    });
  }
}

function blockAround(element: Element): Element {
  const isBlock = (each: Element) => !/^(inline|contents)$/.test(styleOf(each).display);
  return selfAndAncestors(parentOf(element)).find(isBlock) ?? root();
}

/** Returns the rigid elements in the flow that are not part of another, nor fitted already. */
export const findRigid = (): Promise<Element[]> =>
  pacedFilter(
    laidOut(),
    (each) =>
      each.matches(RIGID) &&
      !each.parentElement?.closest(RIGID) &&
      !isOutOfFlow(each) &&
      styleOf(each).scale === "none" &&
      styleOf(each).zoom === "1",
  );

/** Returns a warning if something had to be made too small to read. */
export async function fitWidth(width: number, isOnPaper: boolean): Promise<string[]> {
  const elements = (await allLaidOut()).filter((each) => !isRoot(each));
  // The innermost go first, since a code block that wraps may be all that its container needed.
  await pacedEach(elements.reverse(), (element) => {
    const { overflowX } = styleOf(element);
    if (overflowX === "visible" || element.matches("textarea, select, input")) return;
    const hides =
      /auto|scroll/.test(overflowX) || element.querySelector(":scope > :is(table, pre)");
    if (hides && element.clientWidth > 0 && excessOf(element) > 1) fitScroller(element, isOnPaper);
  });

  const edge = boxOf(root()).left + width + 1;
  const culprits = (await overflowingElements(edge)).filter((each) => !isOutOfFlow(each));
  const isCulprit = new Set(culprits);
  await pacedEach(await findRigid(), (element) => {
    const parent = blockAround(element);
    const spills = element.matches(`table, ${FORMULAS}`) && widthOf(element) > roomIn(parent) + 1;
    if (!isCulprit.has(element) && !(spills && isOnPaper)) return;
    const room = Math.min(edge - Math.max(boxOf(parent).left, 0) - 8, roomIn(parent));
    if (room > width / 4) shrink(element, room, isOnPaper);
  });
  if (culprits.length > 0) await zoomOut(width, edge);
  if (tooSmall.size === 0) return [];
  const what = tooSmall.size > 1 ? `${tooSmall.size} wide parts are` : "One wide part is";
  return [`${what} shrunk to fit, and may be too small to read. Landscape paper has more room.`];
}

/** Scales the whole body down, as a last resort for a layout of a fixed width. */
async function zoomOut(width: number, edge: number): Promise<void> {
  if (!document.body || viewportIsLocked("overflowX")) return;
  const cut = (await overflowingElements(edge)).filter(
    (each) => !selfAndAncestors(each).some(isOutOfFlow),
  );
  // What has been zoomed to fit may still measure as wide as it was.
  const needed = cut.reduce((widest, each) => Math.max(widest, spanOf(each).right), width);
  if (needed > width * 1.01) setZoom(document.body, Math.max(width / needed, SMALLEST_SCALE));
}
