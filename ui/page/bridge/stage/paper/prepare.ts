// Looks over a page before its breaks are planned, and changes what could not be broken well.
import {
  forceStyles,
  isOutOfFlow,
  isRoot,
  isShown,
  laidOut,
  selfAndAncestors,
  styleOf,
} from "../elements";
import { pacedEach } from "../progress";
import { heightOf, px, spanOf } from "./geometry";
import { hasContent, HEADINGS } from "./keeping";
import { isForced, SLACK_PX, type Survey } from "./plan";
import { partCell } from "./table-rows";
import { FORMULAS } from "./wide-content";

/** A picture is made smaller to fit on one sheet, but not by more than this. */
const SMALLEST_PICTURE_SCALE = 0.4;
const SMALLEST_FORMULA_SCALE = 0.5;
const SMALLEST_LABELLED_SCALE = 0.75;

type Change = () => void;

function fitPicture(picture: Element, room: number): Change | undefined {
  const scale = room / heightOf(spanOf(picture));
  const typeset = picture.querySelector(":scope > .katex-html");
  if (typeset && scale >= SMALLEST_FORMULA_SCALE) {
    const height = px(parseFloat(styleOf(picture).height) * scale);
    return () => {
      forceStyles(typeset, { scale: String(scale), "transform-origin": "top" });
      forceStyles(picture, { height, "overflow-y": "clip" });
    };
  }
  if (typeset) return;
  const hasLabels = picture.querySelector("text, foreignObject");
  if (scale < (hasLabels ? SMALLEST_LABELLED_SCALE : SMALLEST_PICTURE_SCALE)) return;
  const { width, height } = styleOf(picture);
  const scaled = (length: string) => px(parseFloat(length) * scale);
  return () =>
    forceStyles(picture, { width: scaled(width), height: scaled(height), "min-height": "0" });
}

function changeFor(element: Element, sheetHeight: number, headingTop: number): Change | undefined {
  const span = spanOf(element);
  const share = heightOf(span) / sheetHeight;
  if (share <= 1 / 3) return;
  if (element.matches("img, canvas, video, svg[viewBox], .katex") && !isOutOfFlow(element)) {
    const lead = span.top - headingTop;
    const room = lead > 0 && lead < sheetHeight / 4 ? sheetHeight - lead - 24 : sheetHeight;
    return heightOf(span) > room + SLACK_PX ? fitPicture(element, room) : undefined;
  }
  if (element instanceof HTMLTableCellElement && element.rowSpan !== 1) return partCell(element);
  const { display, columnCount, columnWidth } = styleOf(element);
  if (display === "table-cell" && share > 0.6)
    return () => forceStyles(element, { "vertical-align": "top" });
  // A column would run down every sheet before the next one began.
  if (share > 1 && (columnCount !== "auto" || columnWidth !== "auto"))
    return () => forceStyles(element, { columns: "auto" });
}

function notePositioned({ holdsPositioned }: Survey, element: Element): void {
  const { offsetParent = element.parentElement } = element as Partial<HTMLElement>;
  // What is placed on the page as a whole stays where it is, whatever becomes of the flow.
  if (!offsetParent || (isRoot(offsetParent) && styleOf(offsetParent).position === "static"))
    return;
  const bottom = Math.min(spanOf(element).bottom, spanOf(offsetParent).bottom);
  for (const holder of selfAndAncestors(offsetParent)) {
    const clear = Math.max(spanOf(holder).bottom - bottom, 0);
    holdsPositioned.set(holder, Math.min(clear, holdsPositioned.get(holder) ?? clear));
  }
}

/** Returns the survey, and the positioned boxes that show something, grouped by how deep they nest. */
export async function prepare(sheetHeight: number): Promise<[Survey, Element[][]]> {
  const survey: Survey = { sheetHeight, forced: new Set(), holdsPositioned: new Map() };
  const positioned: Element[][] = [];
  const changes: Array<Change | undefined> = [];
  let headingTop = -Infinity;
  await pacedEach(laidOut(document.body), (element) => {
    const { breakBefore, breakAfter, display } = styleOf(element);
    if (display === "inline" && !element.matches("img, canvas, video, svg")) return;
    if (isForced(breakBefore) || isForced(breakAfter))
      for (const each of selfAndAncestors(element)) survey.forced.add(each);
    if (element.matches(HEADINGS)) headingTop = spanOf(element).top;
    changes.push(changeFor(element, sheetHeight, headingTop));
    if (isRoot(element) || !isOutOfFlow(element) || heightOf(spanOf(element)) <= 2) return;
    if (element.closest(FORMULAS) || !hasContent(element) || !isShown(element)) return;
    notePositioned(survey, element);
    const depth = selfAndAncestors(element).filter(isOutOfFlow).length;
    (positioned[depth] ??= []).push(element);
  });
  for (const change of changes) change?.();
  return [survey, positioned.filter(Boolean)];
}
