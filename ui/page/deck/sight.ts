// Reads what a person sees in the viewport at one moment. The slides that are out of sight cost a
// glance each, and are not gone into.
import { boxOf, boxOfText, root, styleOf } from "../bridge/stage/elements";
import { areaOf, EVERYWHERE, hasSlideShape, heightOf, overlap } from "./boxes";
import { viewport, widthOf, type Box } from "./boxes";
import { coveredAmong, hidesAll } from "./concealment";

/** A piece is a run of text, or a picture. */
export interface Piece {
  node: Node;
  /** This is the picture itself, or the element that holds the text. */
  element: Element;
  /** This is empty for a picture. */
  text: string;
  /** This is the text, or the picture's address. */
  key: string;
  box: Box;
  /** The piece's ancestors clip it to this box. The viewport is not counted. */
  room: Box;
  fontSize: number;
  control?: Element;
}

export interface Sight {
  pieces: Piece[];
  /** This text is shown, but lies wholly outside the viewport or its own room. */
  outside: Piece[];
  /** These are all the elements in view, each with its box, outermost first. */
  elements: Map<Element, Box>;
  /** Each of these elements covers a good part of the viewport. */
  panels: Element[];
  controls: Element[];
  covered: Element[];
}

const SKIPPED = /^(head|script|style|template|noscript|defs|title|desc|path|br|option)$/;
const PICTURE = /^(img|svg|canvas|video|iframe|object|embed)$/;
const CONTROL = "a[href], button, input, select, textarea, [role=button], [role=tab], [onclick]";
const PANEL_SHARE = 0.25;
/** No slide has this many elements, and a page that does is not read to its end. */
const MOST_ELEMENTS = 6000;

/** Returns the nodes that are drawn in an element, through shadow trees and slots. */
function drawnIn(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (element.matches("details:not([open])")) return [...element.children].slice(0, 1);
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

export const childrenOf = (element: Element): Element[] =>
  drawnIn(element).filter((node) => node instanceof Element);

/** Returns an element and then each element in which it is drawn. */
export function lineageOf(element: Element | null): Element[] {
  const chain = [];
  while (element) {
    chain.push(element);
    const host = (element.parentNode as ShadowRoot | null)?.host;
    element = element.assignedSlot ?? element.parentElement ?? host ?? null;
  }
  return chain;
}

/** The root's overflow, or else the body's, belongs to the viewport. */
const clipsForViewport = (element: Element): boolean =>
  element === root() || (element === document.body && styleOf(root()).overflow === "visible");

function roomInside(element: Element, style: CSSStyleDeclaration, box: Box, room: Box): Box {
  if (style.overflow === "visible") return room;
  if (/^(inline|contents)$/.test(style.display) || clipsForViewport(element)) return room;
  const { left, right } = style.overflowX === "visible" ? EVERYWHERE : box;
  const { top, bottom } = style.overflowY === "visible" ? EVERYWHERE : box;
  return overlap(room, { left, top, right, bottom });
}

/** Returns whether an element that is out of view is another slide or a drawer, and not overflow. */
function isPutAway(element: Element, style: CSSStyleDeclaration, box: Box, view: Box): boolean {
  if (areaOf(box) === 0 || clipsForViewport(element)) return false;
  const fills = widthOf(box) > widthOf(view) * 0.8 && heightOf(box) > heightOf(view) * 0.8;
  const isCard = hasSlideShape(box) && widthOf(box) > widthOf(view) * 0.5;
  const isMoved = /absolute|fixed/.test(style.position) || style.transform !== "none";
  const isBeside = box.left >= view.right - 1 || box.right <= view.left + 1;
  if (!fills && !isCard && !isMoved && !(isBeside && widthOf(box) > widthOf(view) * 0.8))
    return false;
  // A track's own box may have left the view while the slides that spill from it have not.
  const spillX = style.overflowX === "visible" ? element.scrollWidth - element.clientWidth : 0;
  const spillY = style.overflowY === "visible" ? element.scrollHeight - element.clientHeight : 0;
  const isTrack = spillX > element.clientWidth * 0.9 || spillY > element.clientHeight * 0.9;
  return !isTrack;
}

const fontSizeOf = (style: CSSStyleDeclaration): number => parseFloat(style.fontSize);

/** These say where an element's descendants can be seen, by how they are positioned. */
interface Rooms {
  flow: Box;
  absolute: Box;
  fixed: Box;
}

export const look = (): Sight => lookAt(viewport());

export function lookAt(screen: Box): Sight {
  const sight: Sight = {
    pieces: [],
    outside: [],
    elements: new Map(),
    panels: [],
    controls: [],
    covered: [],
  };
  const shareOfView = (box: Box) => areaOf(overlap(box, screen)) / areaOf(screen);
  let visited = 0;

  function add(piece: Piece): void {
    const seen = overlap(piece.box, overlap(piece.room, screen));
    if (widthOf(seen) > 2 && heightOf(seen) > 2) sight.pieces.push(piece);
    else if (piece.text && areaOf(piece.box) > 0) sight.outside.push(piece);
  }

  function visit(element: Element, rooms: Rooms, control?: Element, hasPointer = false): void {
    if (SKIPPED.test(element.localName) || visited > MOST_ELEMENTS) return;
    const style = styleOf(element);
    // The stage makes the root transparent.
    if (style.display === "none" || (element !== root() && hidesAll(style))) return;
    if (element.hasAttribute("data-vitrine-chrome")) return;
    visited++;
    const { position } = style;
    const room = position === "fixed" || position === "absolute" ? rooms[position] : rooms.flow;
    const box = boxOf(element);
    const view = overlap(room, screen);
    const seen = overlap(box, view);
    // The edge of the next slide may show, by rounding or by design.
    const isSliver = shareOfView(seen) < 0.2 && areaOf(box) > areaOf(screen) * 0.45;
    const isInView = widthOf(seen) > 1 && heightOf(seen) > 1;
    const isNeighbour = isSliver && position !== "fixed" && hasTwin(element);
    if ((!isInView || isNeighbour) && isPutAway(element, style, box, view)) return;

    const isVisible = style.visibility === "visible";
    // A hidden slide's children could make themselves visible, but they are not worth the search.
    if (!isVisible && shareOfView(box) > PANEL_SHARE && hasTwin(element)) return;
    const isPointer = style.cursor === "pointer";
    if (isVisible && isInView) {
      sight.elements.set(element, box);
      const isPanel = shareOfView(seen) > PANEL_SHARE;
      if (isPanel) sight.panels.push(element);
      if (!isPanel && (element.matches(CONTROL) || (isPointer && !hasPointer && !control)))
        sight.controls.push((control = element));
    }
    if (isVisible && PICTURE.test(element.localName)) {
      const address = element.getAttribute("src") ?? "";
      const key = `<${element.localName} ${address.length} ${address.slice(-80)}>`;
      add({
        node: element,
        element,
        text: "",
        key,
        box,
        room,
        fontSize: fontSizeOf(style),
        control,
      });
    }

    const flow = roomInside(element, style, box, room);
    const holdsFixed = style.transform !== "none" && element !== root();
    const inner = {
      flow,
      absolute: holdsFixed || position !== "static" ? flow : rooms.absolute,
      fixed: holdsFixed ? flow : rooms.fixed,
    };
    const nodes = drawnIn(element);
    const mayHoldPile = areaOf(box) === 0 || shareOfView(box) > PANEL_SHARE;
    const covered = mayHoldPile ? coveredAmong(childrenOf(element)) : [];
    sight.covered.push(...covered);
    for (const node of nodes) {
      if (node instanceof Element) {
        if (!covered.includes(node)) visit(node, inner, control, isPointer);
      } else if (node instanceof Text && isVisible && /\S/.test(node.data)) {
        const text = node.data.replace(/\s+/g, " ").trim();
        const box = boxOfText(node);
        add({
          node,
          element,
          text,
          key: text,
          box,
          room: flow,
          fontSize: fontSizeOf(style),
          control,
        });
      }
    }
  }

  visit(root(), { flow: EVERYWHERE, absolute: EVERYWHERE, fixed: EVERYWHERE });
  return sight;
}

/** Returns whether two elements look like two of a series. */
export const areTwins = (one: Element, other: Element): boolean =>
  one.localName === other.localName &&
  ((one.localName !== "div" && !one.classList.length && !other.classList.length) ||
    one.className === other.className ||
    [...one.classList].some((name) => other.classList.contains(name)) ||
    one.localName === "section");

const hasTwin = (element: Element): boolean =>
  [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling && areTwins(element, sibling),
  );

export const lettersIn = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;

export const sum = <Item>(items: Item[], measure: (item: Item) => number): number =>
  items.reduce((total, item) => total + measure(item), 0);

/** Returns about how much of the screen some text takes. */
export const inkOf = (pieces: Piece[]): number =>
  sum(pieces, ({ text, fontSize }) => text.length * fontSize ** 2);
