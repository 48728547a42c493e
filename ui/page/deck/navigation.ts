// Finds what is on the screen only for turning slides: buttons, dots, and hints about keys.
import { boxOf, isRoot } from "../bridge/stage/elements";
import { heightOf, isNearEdge, shareOfView, widthOf } from "./boxes";
import { choosesSlide, dotRows, isToolOrTurn, isWordless, leadsAway } from "./buttons";
import { countersIn } from "./counter";
import { markOf, type Route } from "./route";
import { lineageOf, type Piece, type Sight } from "./sight";

/** Text that says this is a hint wherever it is near an edge. */
const PLAIN_HINT =
  /arrow keys|space ?bar|←\W{0,5}→|↑\W{0,5}↓|\b(press|use|hit)\b.{0,12}([←→↑↓]|\bspace\b)|\b(to|for) (navigate|advance)\b/i;
/** Text that says this is a hint if it is on every slide. */
const LASTING_HINT = /\b(keys|swipe|click|scroll|space|navigate|prev|next)\b/i;
const LONGEST_HINT = 90;

/** Returns the element that holds the whole of a hint, which may have its keys in tags of their own. */
function hintAround(piece: Piece, isLasting: boolean): Element | undefined {
  if (!piece.text || piece.fontSize > innerHeight / 32) return undefined;
  if (!isLasting && !isNearEdge(piece.box)) return undefined;
  return lineageOf(piece.element)
    .slice(0, piece.element.matches("kbd, span, b, strong") ? 2 : 1)
    .find(({ textContent }) => {
      const text = (textContent ?? "").replace(/\s+/g, " ").trim();
      if (text.length > LONGEST_HINT) return false;
      return (
        PLAIN_HINT.test(text) || (isLasting && isNearEdge(piece.box) && LASTING_HINT.test(text))
      );
    });
}

/** Returns the outermost elements that hold navigation and nothing else. */
export function navigationIn(sight: Sight, route: Pick<Route, "lasting" | "stops">): Element[] {
  const lasting = new Set(route.lasting);
  const isLasting = ({ key }: Piece) => lasting.has(markOf(key));
  const controls = sight.controls.filter((control) => {
    if (leadsAway(control)) return false;
    const box = sight.elements.get(control)!;
    const pieces = sight.pieces.filter((piece) => piece.control === control);
    const isButton = control.matches("button, a, input[type=range], [role=button], [onclick]");
    if (!isButton && !isNearEdge(box)) return false;
    if (isToolOrTurn(control) || choosesSlide(control, box)) return true;
    if (!isWordless(control)) return pieces.length > 0 && pieces.every(isLasting);
    const isSmall = Math.min(widthOf(box), heightOf(box)) < 90;
    return isSmall && (isNearEdge(box) || pieces.every(isLasting));
  });
  const dots = dotRows(sight).filter(
    (row) => row.length === route.stops.length && isNearEdge(boxOf(row[0]!.parentElement!)),
  );
  const hints = sight.pieces.flatMap((piece) => hintAround(piece, isLasting(piece)) ?? []);
  const found = new Set([...controls, ...dots.flat(), ...hints]);

  // A bar that has nothing else but a counter goes as a whole.
  const spare = new Set([...found, ...countersIn(sight).map(({ element }) => element)]);
  const kept = sight.pieces
    .filter(({ text }) => !/^[|·•/]$/.test(text))
    .map(({ element }) => lineageOf(element))
    .filter((lineage) => !lineage.some((element) => spare.has(element)));
  const needed = new Set(kept.flat());
  const isSpare = (element: Element) =>
    !needed.has(element) && !isRoot(element) && shareOfView(boxOf(element)) < 0.2;
  const outermost = [...found].map((element) => {
    const lineage = lineageOf(element);
    return lineage[lineage.findIndex((each, index) => index > 0 && !isSpare(each)) - 1] ?? element;
  });
  return [...new Set(outermost)];
}

/** Returns the text of the buttons and the counter that lie out of view, as under a slide's frame. */
export function navigationOutside(sight: Sight): Piece[] {
  const counters = countersIn({ ...sight, pieces: sight.outside }).map(({ element }) => element);
  return sight.outside.filter(({ element }) => {
    const button = element.closest("button");
    return button ? isToolOrTurn(button) : counters.includes(element);
  });
}
