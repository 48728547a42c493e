// WebKitGTK embeds a whole font once for each group of like colours that its text has, which is most
// of the time that it takes to print. So text is printed in stand-in colours, which are all of one
// group, and the app puts the real ones back. Each element has its own, so the app can tell whether
// it has found them all, and prints again without them if it has not.
import { parseColour, type Colour } from "../colour";
import { everyRule, isUnreadable, type Styles } from "../css-rules";
import { addStyleSheet, allLaidOut, countElements, forceStyles, styleOf } from "../elements";
import { changeUnobserved } from "../unobserved";
import { recordStyles } from "./gaps";
import { findPrintedText } from "./printed-text";
import css from "./stand-in-colours.css?inline";

const FILL = "-webkit-text-fill-color";
const MARK = "data-vitrine-stand-in";
/** The stand-ins are the most purple of their group, since a page is least likely to have those. */
const PURPLE = 0x100010;
const MOST_STAND_INS = 16 ** 3;
/** A larger page would take longer to recolour than its fonts take to embed. */
const MOST_ELEMENTS = 10_000;

/** Both colours are numbers of the form 0xRRGGBB. */
export interface StandIn {
  printed: number;
  real: number;
}

type Undo = () => void;

// A page may give this name to its own things.
const matchMedia = window.matchMedia.bind(window);
const undoings: Undo[] = [];

/** Colours are of one group if each channel has the same top three bits. */
const groupOf = (colour: number): number => colour & 0xe0e0e0;
const fillOf = (element: Element): string => styleOf(element).getPropertyValue(FILL);
const asNumber = ([red, green, blue]: Colour): number => (red << 16) | (green << 8) | blue;
/** The alpha is taken off first, since a faint colour cannot be read back exactly. */
const colourOf = (element: Element): number =>
  asNumber(parseColour(styleOf(element).color.replace(/ \/ [^)]*/, "")));

/** Says whether a rule may colour a pseudo-element in a way that a stand-in would spoil. */
function mayConflict(rule: Styles): boolean {
  if (isUnreadable(rule)) return true;
  const { style, selectorText = "" } = rule as Partial<CSSStyleRule>;
  const fill = style?.getPropertyValue(FILL);
  if (selectorText.includes(":first-l") && style?.color) return true;
  return !!fill && (fill !== "transparent" || selectorText.includes("::"));
}

/** The rules that stop a stand-in from being inherited do not reach into a shadow tree. */
const canTakeStandIn = (element: Element): boolean =>
  element instanceof HTMLElement &&
  element.getRootNode() === document &&
  !element.shadowRoot &&
  !element.localName.includes("-") &&
  fillOf(element) === styleOf(element).color &&
  parseColour(fillOf(element))[3] > 0 &&
  !element.closest('[style*="text-fill-color" i]');

function commonestGroup(colours: number[]): number {
  const counts = new Map<number, number>();
  for (const group of colours.map(groupOf)) counts.set(group, (counts.get(group) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
}

/** Returns up to `count` colours of a group that the page's text does not have. */
function freeColours(group: number, count: number, taken: Set<number>): number[] {
  const free = [];
  for (let at = 0; at < MOST_STAND_INS && free.length < count; at++) {
    const colour = group | PURPLE | ((at & 0xf0) << 12) | (at & 0xf0f);
    if (!taken.has(colour)) free.push(colour);
  }
  return free;
}

/** Reads the styles now, and returns a function that gives the element its stand-in later. */
function planRecolouring(element: Element, standIn: number): () => Undo {
  const { color, textDecorationLine, textDecorationColor } = styleOf(element);
  const channels = [16, 8, 0].map((shift) => (standIn >> shift) & 255);
  const styles = {
    [FILL]: `rgba(${channels}, ${parseColour(color)[3]})`,
    // An underline would take the stand-in too.
    ...(textDecorationLine !== "none" && { "text-decoration-color": textDecorationColor }),
  };
  return () => {
    const restore = recordStyles([element], Object.keys(styles));
    forceStyles(element, styles);
    element.toggleAttribute(MARK, true);
    return () => {
      restore();
      element.removeAttribute(MARK);
    };
  };
}

/** Ends the use of the stand-ins that were last chosen. */
export function dropStandInColours(): void {
  if (undoings.length > 0) changeUnobserved(() => undoings.splice(0).forEach((undo) => undo()));
}

/** Recolours the page only once printing has begun, when every element is restyled anyway. */
function recolourWhenPrinting(all: Element[], standIns: Map<Element, number>): void {
  const steps = [...standIns].map(([element, standIn]) => planRecolouring(element, standIn));
  const readColours = () =>
    all.map((each) => (standIns.has(each) ? styleOf(each).color : fillOf(each))).join();
  const onScreen = readColours();
  const printing = matchMedia("print");
  printing.onchange = () => {
    printing.onchange = null;
    changeUnobserved(() => undoings.push(addStyleSheet(css), ...steps.map((step) => step())));
    // Printing may change a colour, as it does the default one of a dark page.
    if (readColours() !== onScreen) dropStandInColours();
  };
  undoings.push(() => (printing.onchange = null));
}

/** Chooses stand-in colours for the next print. There are none if they would not be safe. */
export async function chooseStandInColours(): Promise<StandIn[]> {
  if (countElements() > MOST_ELEMENTS || everyRule().some(mayConflict)) return [];
  const [all, texts] = [await allLaidOut(), await findPrintedText()];
  const group = commonestGroup(texts.map(colourOf));
  const odd = texts.filter((each) => groupOf(colourOf(each)) !== group && canTakeStandIn(each));
  const free = freeColours(group, odd.length, new Set(all.map(colourOf)));
  if (odd.length === 0 || odd.length > free.length) return [];
  const standIns = new Map(odd.map((element, at) => [element, free[at]!]));
  recolourWhenPrinting(all, standIns);
  return [...standIns].map(([element, printed]) => ({ printed, real: colourOf(element) }));
}
