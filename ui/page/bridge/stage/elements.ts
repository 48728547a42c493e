import { pacedFilter } from "./progress";

const UNRENDERED = /^(head|script|style|template|noscript|defs)$/;

/** A computed style is live, so one for each element serves every pass over the page. */
const styles = new WeakMap<Element, CSSStyleDeclaration>();

export function styleOf(element: Element, pseudo?: string): CSSStyleDeclaration {
  if (pseudo) return getComputedStyle(element, pseudo);
  let style = styles.get(element);
  if (!style) styles.set(element, (style = getComputedStyle(element)));
  return style;
}

export const boxOf = (element: Element): DOMRect => element.getBoundingClientRect();
export const root = (): HTMLElement => document.documentElement;
export const isRoot = (element: Element): boolean =>
  element === root() || element === document.body;

export const countElements = (): number => document.getElementsByTagName("*").length;

export function parentOf(element: Element): Element | null {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

/** Returns an element and then each of its ancestors. */
export function selfAndAncestors(element: Element | null): Element[] {
  const chain = [];
  for (; element; element = parentOf(element)) chain.push(element);
  return chain;
}

/**
 * Yields the elements that are laid out, in document order, through shadow trees but not into
 * drawings.
 */
export function* laidOut(from: Element = root()): Generator<Element> {
  const stack = [from];
  for (let element; (element = stack.pop());) {
    const { localName, shadowRoot } = element;
    if (UNRENDERED.test(localName) || styleOf(element).display === "none") continue;
    yield element;
    if (localName === "svg") continue;
    const isClosed = localName === "details" && !element.hasAttribute("open");
    for (const parent of shadowRoot ? [element, shadowRoot] : [element]) {
      for (let child = parent.lastElementChild; child; child = child.previousElementSibling)
        if (!isClosed || child.localName === "summary") stack.push(child);
    }
  }
}

/** Returns the laid-out elements as a list, which stays as it is while they are changed. */
export const allLaidOut = (from?: Element): Promise<Element[]> =>
  pacedFilter(laidOut(from), () => true);

/** Returns an element's own text nodes that hold more than white space. */
export function textsOf(element: Element): Text[] {
  const texts: Text[] = [];
  for (const parent of [element, element.shadowRoot]) {
    for (let node = parent?.firstChild; node; node = node.nextSibling)
      if (node.nodeType === node.TEXT_NODE && /\S/.test(node.nodeValue!)) texts.push(node as Text);
  }
  return texts;
}

export function boxOfText(text: Text): DOMRect {
  const range = document.createRange();
  range.selectNodeContents(text);
  return range.getBoundingClientRect();
}

export const isOutOfFlow = (element: Element): boolean =>
  /absolute|fixed/.test(styleOf(element).position);

/** The root's opacity is ignored, since `hidePage` sets it to 0. */
export const isShown = (element: Element): boolean =>
  styleOf(element).visibility === "visible" &&
  selfAndAncestors(element).every((each) => each === root() || styleOf(each).opacity !== "0");

/** Returns whether the page has turned off the viewport's scrolling along an axis. */
export function viewportIsLocked(axis: "overflowX" | "overflowY"): boolean {
  const own = styleOf(root())[axis];
  const overflow = own === "visible" && document.body ? styleOf(document.body)[axis] : own;
  return /hidden|clip/.test(overflow);
}

/** Sets styles that win over the page's own. */
export function forceStyles(element: Element, styles: Record<string, string>): void {
  const { style } = element as HTMLElement;
  for (const [name, value] of Object.entries(styles)) style?.setProperty(name, value, "important");
}

/** Adds a style sheet without changing the page's elements, and returns a function that removes it. */
export function addStyleSheet(css: string, scope: DocumentOrShadowRoot = document): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  scope.adoptedStyleSheets = [...scope.adoptedStyleSheets, sheet];
  return () => {
    scope.adoptedStyleSheets = scope.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}
