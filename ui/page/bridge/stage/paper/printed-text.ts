// Foresees which of a page's text the engine will print as text, and not leave out or make a picture.
import { boxOfText, isRoot, laidOut, parentOf, root, styleOf, textsOf } from "../elements";
import { pacedEach } from "../progress";
import { spanOf, toSpan, type Span } from "./geometry";

const EFFECTS = ["filter", "clipPath", "maskImage", "perspective"] as const;

const overlap = (one: Span, other: Span): Span => ({
  top: Math.max(one.top, other.top),
  bottom: Math.min(one.bottom, other.bottom),
  left: Math.max(one.left, other.left),
  right: Math.min(one.right, other.right),
});

/** Returns the area in which an element's content is printed plainly, if there is one. */
function areaInside(element: Element, around: Span): Span | undefined {
  if (element === root()) return around;
  const style = styleOf(element);
  const hasEffect = style.clip !== "auto" || EFFECTS.some((name) => style[name] !== "none");
  if (hasEffect || style.opacity === "0" || style.transform.startsWith("matrix3d")) return;
  return style.overflow === "visible" || isRoot(element)
    ? around
    : overlap(around, spanOf(element));
}

function showsText(element: Element, area: Span): boolean {
  const [text] = textsOf(element);
  const style = styleOf(element);
  if (!text || style.visibility !== "visible" || style.textShadow !== "none") return false;
  const { top, bottom, left, right } = overlap(area, toSpan(boxOfText(text), element));
  return bottom - top > 2 && right - left > 2;
}

/** Returns the elements whose own text is likely to be printed as text. */
export async function findPrintedText(): Promise<Element[]> {
  const { right, bottom } = spanOf(root());
  const page = { top: 0, left: 0, right, bottom: Math.max(bottom, window.innerHeight) };
  const areas = new Map<Element | null, Span | undefined>([[null, page]]);
  const found: Element[] = [];
  await pacedEach(laidOut(), (element) => {
    const around = areas.get(parentOf(element));
    const area = around && areaInside(element, around);
    areas.set(element, area);
    if (area && showsText(element, area)) found.push(element);
  });
  return found;
}
