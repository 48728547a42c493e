import { nameOf } from "../faults/describe";
import {
  boxOf,
  boxOfText,
  isRoot,
  laidOut,
  root,
  styleOf,
  textsOf,
  viewportIsLocked,
} from "./elements";
import { pacedEach } from "./progress";

/** An overflow of less than this is a margin or a shadow, and hides nothing. */
const TOLERANCE_PX = 16;

/** Returns the elements that reach past the right edge, and that no ancestor scrolls or clips. */
export async function overflowingElements(edge: number): Promise<Element[]> {
  const found: Element[] = [];
  let skipped: Element | undefined;
  await pacedEach(laidOut(), (element) => {
    if (isRoot(element) || skipped?.contains(element)) return;
    const { position, overflowX } = styleOf(element);
    const holdsItsContent = overflowX !== "visible";
    if (holdsItsContent || position === "fixed") skipped = element;
    if (position === "fixed") return;
    const spills = !holdsItsContent && element.scrollWidth > element.clientWidth;
    const boxes = [boxOf(element), ...(spills ? textsOf(element).map(boxOfText) : [])];
    if (boxes.some((box) => box.height > 0 && box.right + window.scrollX > edge))
      found.push(element);
  });
  return found;
}

const isRigid = (element: Element) =>
  element.matches("table, img, canvas, svg, video, iframe") ||
  /^(pre|nowrap)$/.test(styleOf(element).whiteSpace);

/** Names an element, with the nearest landmark when its own name says little. */
function describeElement(element: Element): string {
  const landmark = element.closest("[id], [class]");
  const where = landmark && landmark !== element ? ` in ${nameOf(landmark)}` : "";
  return nameOf(element) + where;
}

/** Returns how far the page scrolls sideways, or 0 if that is too little to matter. */
export function sidewaysScroll(): number {
  const { clientWidth, scrollWidth } = document.scrollingElement ?? root();
  const excess = scrollWidth - clientWidth;
  return excess <= TOLERANCE_PX || viewportIsLocked("overflowX") ? 0 : excess;
}

/** Returns a warning if the page scrolls sideways, which names the element that causes it. */
export async function describeOverflow(): Promise<string | undefined> {
  const excess = sidewaysScroll();
  if (excess === 0) return undefined;
  const { clientWidth } = document.scrollingElement ?? root();
  const found = await overflowingElements(clientWidth + TOLERANCE_PX);
  const [outermost] = found;
  if (!outermost) return undefined;
  // A box is often only stretched by something in or beside it that cannot shrink.
  const rigid = found.find(
    (each) => isRigid(each) && boxOf(each).width > boxOf(outermost).width * 0.7,
  );
  const culprit = rigid ?? outermost;
  const width = Math.round(Math.max(boxOf(culprit).width, culprit.scrollWidth));
  return (
    `At ${window.innerWidth} px wide the page scrolls sideways by ${excess} px: ` +
    `${describeElement(culprit)}, ${width} px wide, reaches past the right edge.`
  );
}
