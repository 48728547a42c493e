import { parseColour } from "./colour";
import {
  boxOf,
  boxOfText,
  isRoot,
  laidOut,
  selfAndAncestors,
  parentOf,
  root,
  styleOf,
  textsOf,
} from "./elements";
import { withPageShown } from "./hide-page";
import { mayHaveRootOpacity } from "./root-opacity";

const ALWAYS_VISIBLE =
  "canvas, img, video, audio, iframe, embed, object, input, textarea, select, button, progress, meter, math, svg:has(*)";
const AUTHORED_SCRIPT = `script:not([type="importmap"], [src*="/.vitrine/bridge"])`;
const SIDES = ["top", "right", "bottom", "left"];

const hasArea = ({ width, height }: DOMRect) => width > 0 && height > 0;
const hasFill = (style: CSSStyleDeclaration) => parseColour(style.backgroundColor)[3] > 0;

/** Returns whether an element is transparent and has no transition or animation to fade it in. */
function staysTransparent(element: Element): boolean {
  const { opacity, transitionDuration, animationName } = styleOf(element);
  return opacity === "0" && transitionDuration === "0s" && animationName === "none";
}

function standsOut(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.backgroundImage !== "none" || style.boxShadow !== "none") return true;
  if (SIDES.some((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0))
    return true;
  const backdrop = selfAndAncestors(parentOf(element))
    .map((ancestor) => styleOf(ancestor))
    .find(hasFill);
  const behind = backdrop?.backgroundColor ?? "rgb(255, 255, 255)";
  return hasFill(style) && style.backgroundColor !== behind;
}

function hasGeneratedContent(element: Element): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const style = styleOf(element, pseudo);
    if (/^(none|normal)$/.test(style.content) || style.display === "none") return false;
    return style.content !== '""' || standsOut(element, style);
  });
}

function paints(element: Element): boolean {
  const style = styleOf(element);
  if (style.visibility !== "visible") return false;
  if (textsOf(element).map(boxOfText).some(hasArea) || hasGeneratedContent(element)) return true;
  // A backdrop with nothing on it is how a page looks when its script drew nothing. With no
  // script, the backdrop may be the whole point.
  if (isRoot(element))
    return style.backgroundImage !== "none" && !document.querySelector(AUTHORED_SCRIPT);
  if (!hasArea(boxOf(element))) return false;
  // A closed shadow tree cannot be inspected, so it is assumed to paint something.
  const mayHaveClosedShadow =
    element.localName.includes("-") && !element.shadowRoot && !element.firstChild;
  return mayHaveClosedShadow || element.matches(ALWAYS_VISIBLE) || standsOut(element, style);
}

export function isBlank(): boolean {
  if (!document.documentElement) return true;
  if (mayHaveRootOpacity() && withPageShown(() => staysTransparent(root()))) return true;
  const hides = (element: Element) => element !== root() && staysTransparent(element);
  for (const element of laidOut()) {
    if (paints(element) && !selfAndAncestors(element).some(hides)) return false;
  }
  return true;
}
