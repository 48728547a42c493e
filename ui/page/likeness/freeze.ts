// Writes down the document as it is now, without its scripts.
import type { Memory } from "../bridge/likeness/memory";
import { inlineBlobs, pictureOf } from "./pictures";
import { roomIn } from "./refit";
import { adoptedText, styleText } from "./sheets";
import { CARRIER, type Branch, type Likeness, type Motion, type Twig } from "./tree";
import { awaitsScroll } from "./unseen";

const HTML = "http://www.w3.org/1999/xhtml";
/** These stay as empty elements, because selectors count them. */
const EMPTIED = /^(script|noscript)$/;
const ACTIVE_ATTRIBUTE = /^(autofocus|autoplay|http-equiv)$/;
const UNVEILED = ";opacity:1!important;visibility:visible!important;transform:none!important";
const UNTYPED = /^(checkbox|radio|file|hidden|submit|reset|button|image)$/;

function propertiesOf(element: Element): Branch["properties"] {
  if (element instanceof HTMLOptionElement) return { selected: element.selected };
  if (element instanceof HTMLTextAreaElement) return { value: element.value };
  if (!(element instanceof HTMLInputElement)) return undefined;
  const { type, value, checked, indeterminate } = element;
  if (UNTYPED.test(type)) return { checked, indeterminate };
  return { value: type === "password" ? "•".repeat(value.length) : value };
}

function motionOf(animation: Animation): Motion[] {
  const { effect, playState, currentTime, timeline } = animation;
  const isStyled = animation instanceof CSSAnimation || animation instanceof CSSTransition;
  if (isStyled || !(effect instanceof KeyframeEffect) || timeline !== document.timeline) return [];
  const { iterations, ...timing } = effect.getTiming();
  // An endless animation has no end to show.
  if (iterations === Infinity) return [];
  const options = { ...timing, iterations, pseudoElement: effect.pseudoElement };
  const pausedAt = playState === "paused" ? Number(currentTime) : undefined;
  return [{ keyframes: effect.getKeyframes(), options: options as Motion["options"], pausedAt }];
}

/** The width that a chart's script has measured for it. */
function fittedWidth(element: Element): number | undefined {
  const { parentElement: parent, style } = element as HTMLElement;
  const given = style?.width || (element.matches("canvas, svg") && element.getAttribute("width"));
  if (!parent || !given || !/^[\d.]+(px)?$/.test(given)) return undefined;
  const room = roomIn(parent);
  return room > 100 && Math.abs(parseFloat(given) - room) < 2 ? parseFloat(given) : undefined;
}

/** Attributes that are to differ from the element's own. Null takes one away. */
function correctionsFor(
  element: Element,
  memory: Memory,
): Record<string, string | null | undefined> {
  if (element instanceof HTMLImageElement && element.currentSrc.startsWith("blob:")) {
    const isRevoked = !memory.blobAt(new URL(element.currentSrc));
    if (isRevoked) return { src: pictureOf(element, element.naturalWidth, element.naturalHeight) };
  }
  if (element instanceof HTMLVideoElement && element.played.length > 0) {
    const poster = pictureOf(element, element.videoWidth, element.videoHeight);
    if (poster) return { poster, preload: "none" };
  }
  if ((element as HTMLStyleElement).sheet?.disabled) return { media: "not all" };
  if (element.matches("dialog:modal")) return { open: null };
  // The document that carries the likeness has a base of its own.
  if (element instanceof HTMLBaseElement) return { href: null };
  if (memory.hearsScrolling() && awaitsScroll(element)) {
    return { style: (element.getAttribute("style") ?? "") + UNVEILED };
  }
  return {};
}

function describe(memory: Memory): Likeness {
  const defined = new Set<string>();
  const sheetsOf = ({ adoptedStyleSheets }: DocumentOrShadowRoot): string[] =>
    [...adoptedStyleSheets].filter((sheet) => sheet !== memory.themeSheet).map(adoptedText);
  const motions = new Map<Element | null, Motion[]>();

  function noteMotions(scope: DocumentOrShadowRoot): void {
    for (const animation of scope.getAnimations()) {
      const { target } = animation.effect as KeyframeEffect;
      motions.set(target, [...(motions.get(target) ?? []), ...motionOf(animation)]);
    }
  }

  function childrenOf(parent: Node, isFitted: boolean): Twig[] {
    return [...parent.childNodes].flatMap((node): Twig[] => {
      if (node instanceof Text) return [node.data];
      // The stage draws the decisions and the evidence again, opened out.
      const isKept = node instanceof Element && node.localName !== "vitrine-extras";
      return isKept ? [branchOf(node, isFitted)] : [];
    });
  }

  function branchOf(element: Element, isInFitted: boolean): Branch {
    const { localName: name, namespaceURI, scrollLeft, scrollTop } = element;
    const branch: Branch = { name, attributes: [], children: [] };
    if (namespaceURI !== HTML) branch.namespace = namespaceURI;
    if (EMPTIED.test(name)) return branch;
    if (customElements.get(name)) defined.add(name);

    const corrections = correctionsFor(element, memory);
    for (const { name, value, namespaceURI } of element.attributes) {
      const isHandler = name.startsWith("on") && name in element;
      if (isHandler || ACTIVE_ATTRIBUTE.test(name) || Object.hasOwn(corrections, name)) continue;
      branch.attributes.push(namespaceURI ? [name, value, namespaceURI] : [name, value]);
    }
    for (const [name, value] of Object.entries(corrections)) {
      if (value) branch.attributes.push([name, value]);
    }

    if (!isInFitted) branch.fitted = fittedWidth(element);
    const isFitted = isInFitted || branch.fitted !== undefined;
    branch.children =
      name === "style" ? [styleText(element as HTMLStyleElement)] : childrenOf(element, isFitted);
    const shadow = memory.shadowOf(element);
    if (shadow) {
      noteMotions(shadow);
      branch.shadow = { children: childrenOf(shadow, isFitted), sheets: sheetsOf(shadow) };
    }
    if (element instanceof HTMLCanvasElement) {
      branch.drawing = pictureOf(element, element.width, element.height);
    }
    if (element.matches("dialog:modal")) branch.raised = "modal";
    else if (element.matches(":is(:popover-open)")) branch.raised = "popover";
    if ((scrollLeft || scrollTop) && element !== document.scrollingElement) {
      branch.scroll = [scrollLeft, scrollTop];
    }
    return { ...branch, properties: propertiesOf(element), motions: motions.get(element) };
  }

  noteMotions(document);
  return {
    root: branchOf(document.documentElement, false),
    sheets: sheetsOf(document),
    width: window.innerWidth,
    hash: location.hash,
    defined: [...defined],
  };
}

/** Reads the document at once, and gives the HTML that carries it to the stage. */
export async function freeze(memory: Memory, isForPaper: boolean): Promise<string> {
  if (isForPaper) dispatchEvent(new Event("beforeprint"));
  let json;
  try {
    json = JSON.stringify(describe(memory));
  } finally {
    if (isForPaper) dispatchEvent(new Event("afterprint"));
  }
  // The person may have gone on to another of the version's pages.
  const base = Object.assign(document.createElement("base"), { href: document.baseURI }).outerHTML;
  const doctype = document.compatMode === "CSS1Compat" ? "<!doctype html>" : "";
  const tree = (await inlineBlobs(json, memory.blobAt)).replaceAll("<", "\\u003c");
  const html = `${doctype}<html><head>${base}<script type="application/json" ${CARRIER}>${tree}</script></head><body></body></html>`;
  // The stage has the same files at another origin.
  return html.replaceAll(`${location.protocol}//${location.host}/`, "/");
}
