// The things that a person does to turn a slide.
import { viewport } from "./boxes";
import { clickableDots, turnButton } from "./buttons";
import { lookAt } from "./sight";
import { scrollOn } from "./stack";

const KEYS = {
  ArrowDown: 40,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowLeft: 37,
  PageDown: 34,
  PageUp: 33,
  Space: 32,
  F9: 120,
};
type Key = keyof typeof KEYS;

/** A deck that only ever advances by itself has the move "wait", which is not made here. */
export type Move = Key | "button" | "dot" | "click" | "wheel" | "scroll" | "wait";

const OPPOSITES: Partial<Record<Key, Key>> = {
  ArrowDown: "ArrowUp",
  ArrowRight: "ArrowLeft",
  PageDown: "PageUp",
  Space: "ArrowLeft",
};

const BUBBLING = { bubbles: true, cancelable: true, composed: true };

function elementAt(x: number, y: number): Element {
  const outer = document.elementFromPoint(x, y) ?? document.body;
  return outer.shadowRoot?.elementFromPoint(x, y) ?? outer;
}

const middle = (): Element => elementAt(innerWidth / 2, innerHeight / 2);

function press(code: Key): void {
  // Some decks listen on an element of their own, which a person's first click gives the focus.
  const target = middle().closest("[tabindex]:not(input, textarea, select)") ?? document.body;
  const key = code === "Space" ? " " : code;
  for (const type of ["keydown", "keyup"]) {
    const init = { ...BUBBLING, key, code, keyCode: KEYS[code], which: KEYS[code] };
    target.dispatchEvent(new KeyboardEvent(type, init));
  }
}

export function click(element: Element, at?: { clientX: number; clientY: number }): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const init = { ...BUBBLING, ...(at ?? { clientX: x + width / 2, clientY: y + height / 2 }) };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    element.dispatchEvent(new Kind(type, init));
  }
}

function clickSide(direction: 1 | -1): boolean {
  const at = { clientX: innerWidth * (0.5 + direction * 0.35), clientY: innerHeight / 2 };
  const target = elementAt(at.clientX, at.clientY);
  if (target.closest("a[href], button, input, select, label")) return false;
  click(target, at);
  return true;
}

function clickIfThere(control: Element | undefined): boolean {
  if (!control || control.matches(":disabled")) return false;
  click(control);
  return true;
}

/** Makes a move, or its opposite, on the slide `from`. Returns false if it cannot be made. */
export function make(move: Move, direction: 1 | -1, from: number, area = viewport()): boolean {
  switch (move) {
    case "wait":
      return false;
    case "scroll":
      return scrollOn(direction);
    case "button":
      return clickIfThere(turnButton(lookAt(area), direction));
    case "dot":
      return clickIfThere(clickableDots(lookAt(area))?.[from - 1 + direction]);
    case "click":
      return clickSide(direction);
    case "wheel":
      middle().dispatchEvent(new WheelEvent("wheel", { ...BUBBLING, deltaY: direction * 120 }));
      return true;
    default:
      press(direction > 0 ? move : (OPPOSITES[move] ?? move));
      return true;
  }
}

/**
 * Makes a move of a route. An export or a window may be less tall than the survey's view, so the
 * deck's controls may now lie below it.
 */
export const follow = (move: Move, direction: 1 | -1, from: number): boolean =>
  make(move, direction, from) ||
  make(move, direction, from, { ...viewport(), bottom: innerHeight * 3 });
