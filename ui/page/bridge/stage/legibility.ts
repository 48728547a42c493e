// Finds text that is cut off or too faint. Each test passes when in doubt, because a false alarm
// costs an agent a turn.
import { now } from "../faults/native-functions";
import { nameOf } from "../faults/describe";
import { blend, type Colour, contrast, hex, parseColour } from "./colour";
import {
  boxOf,
  boxOfText,
  countElements,
  isOutOfFlow,
  isRoot,
  isShown,
  laidOut,
  parentOf,
  root,
  styleOf,
  textsOf,
} from "./elements";
import { pacedEach } from "./progress";

/**
 * This ratio is far below what accessibility asks for, so it finds only text that nobody can read.
 */
const UNREADABLE_RATIO = 1.7;
const BUDGET_MS = 5000;
const WHITE: Colour = [255, 255, 255, 1];
const MOST_FINDINGS = 3;
const INACTIVE = ":disabled, [aria-disabled=true], [aria-hidden=true], [inert], .disabled, option";

type Passage = { element: Element; text: Text };

function quote({ text }: Passage): string {
  const words = text.data.trim().replace(/\s+/g, " ");
  return `"${words.length > 40 ? `${words.slice(0, 40)}…` : words}"`;
}

function overlaps(one: DOMRect, other: DOMRect): boolean {
  const apart = one.right <= other.left || other.right <= one.left;
  return !apart && one.bottom > other.top && other.bottom > one.top;
}

/**
 * Returns whether something other than the ancestors' backgrounds may be painted behind the text.
 */
function mayHaveUnderlay(chain: Element[], box: DOMRect): boolean {
  return chain.some(
    (element, depth) =>
      ["::before", "::after"].some((pseudo) => {
        const { content, position } = styleOf(element, pseudo);
        return content !== "none" && /absolute|fixed/.test(position);
      }) ||
      (depth < chain.length - 1 && isOutOfFlow(element)) ||
      [...element.children].some(
        (child) => depth > 0 && child !== chain[depth - 1] && overlaps(boxOf(child), box),
      ),
  );
}

/** Remembers each answer, since the cells of a long table all ask about the same ancestors. */
function memoized<Answer>(compute: (element: Element) => Answer): (element: Element) => Answer {
  const answers = new WeakMap<Element, Answer>();
  return (element) => {
    if (!answers.has(element)) answers.set(element, compute(element));
    return answers.get(element) as Answer;
  };
}

type Backdrop = { colour: Colour; chain: Element[] };

const bareCanvas = (): Backdrop | undefined =>
  styleOf(root()).colorScheme.includes("dark") ? undefined : { colour: WHITE, chain: [] };

/** Returns the plain colour behind an element, and its ancestors up to the first opaque one. */
const backdropOf: (element: Element) => Backdrop | undefined = memoized((element) => {
  const layer = parseColour(styleOf(element).backgroundColor);
  if (layer[3] === 1) return { colour: layer, chain: [element] };
  const parent = parentOf(element);
  const under = parent ? backdropOf(parent) : bareCanvas();
  return under && { colour: blend(layer, under.colour), chain: [element, ...under.chain] };
});

/** With one of these, what is painted is not the plain colour. */
function hasEffects(element: Element): boolean {
  const { backgroundImage, filter, backdropFilter = "none", mixBlendMode } = styleOf(element);
  const effects = [backgroundImage, filter, backdropFilter];
  return effects.some((effect) => effect !== "none") || mixBlendMode !== "normal";
}

function describeFaint(passage: Passage): string | undefined {
  const { element, text } = passage;
  const style = styleOf(element);
  const textColour = parseColour(style.webkitTextFillColor || style.color);
  const backdrop = backdropOf(element);
  if (!backdrop || textColour[3] === 0) return;
  const seen = blend(textColour, backdrop.colour);
  const ratio = contrast(seen, backdrop.colour);
  if (ratio >= UNREADABLE_RATIO || backdrop.chain.some(hasEffects)) return;
  const isOutlined = style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;
  const box = boxOfText(text);
  if (isOutlined || box.height < 6 || element.closest(INACTIVE) || !isShown(element)) return;
  if (mayHaveUnderlay(backdrop.chain, box)) return;
  return (
    `The text ${quote(passage)} in ${nameOf(element)} is hard to read: ${hex(seen)} on ` +
    `${hex(backdrop.colour)} has a contrast of ${ratio.toFixed(1)} to 1.`
  );
}

/** Most text is in no box that hides its overflow, which is quick to find out. */
const isInClippingBox: (element: Element) => boolean = memoized((element) => {
  const parent = parentOf(element);
  if (!parent || isRoot(element)) return false;
  return isInClippingBox(parent) || /hidden|clip/.test(styleOf(element).overflow);
});

/**
 * Returns the box that cuts an element's text off, unless the styles show that this is deliberate.
 */
const clipperOf: (element: Element) => Element | undefined = memoized((element) => {
  if (!isInClippingBox(element)) return;
  const style = styleOf(element);
  const overflow = `${style.overflowX} ${style.overflowY}`;
  const isDeliberate =
    style.textOverflow !== "clip" ||
    /^\d/.test(style.webkitLineClamp) ||
    style.maskImage !== "none" ||
    style.animationName !== "none" ||
    /height|width/.test(style.transitionProperty);
  if (isRoot(element) || isDeliberate || /auto|scroll/.test(overflow)) return;
  if (/hidden|clip/.test(overflow) && style.display !== "inline") {
    const hasFade = styleOf(element, "::after").backgroundImage !== "none";
    return hasFade ? undefined : element;
  }
  const parent = parentOf(element);
  if (parent && !isOutOfFlow(element) && style.transform === "none") return clipperOf(parent);
});

function describeClipped(passage: Passage): string | undefined {
  const { element, text } = passage;
  const clipper = clipperOf(element);
  if (!clipper || element.matches("textarea, option")) return;
  const [frame, box] = [boxOf(clipper), boxOfText(text)];
  // A tiny box is collapsed, or holds text for screen readers only.
  if (frame.width < 12 || frame.height < 12 || !overlaps(frame, box)) return;
  const cut = Math.max(box.right - frame.right, box.bottom - frame.bottom, frame.left - box.left);
  if (cut < parseFloat(styleOf(element).fontSize) * 0.75 || !isShown(element)) return;
  return (
    `At ${window.innerWidth} px wide the text ${quote(passage)} is cut off by ` +
    `${nameOf(clipper)}, which hides ${Math.round(cut)} px of it.`
  );
}

/**
 * Describes text that is cut off or too faint to read, once for each kind of element and up to a
 * limit. `unread` says where the search stopped, if the page was too long for it.
 */
export async function describeIllegible(): Promise<{ illegible: string[]; unread: string[] }> {
  const deadline = now() + BUDGET_MS;
  const tests = [describeClipped, describeFaint].map((test) => ({
    test,
    found: new Map<string, string>(),
  }));
  const unread: string[] = [];
  function* inTime(): Generator<Element> {
    let seen = 0;
    for (const element of laidOut()) {
      if (now() > deadline) {
        const share = Math.floor((100 * seen) / countElements());
        unread.push(
          `The page is so long that clipped or faint text was looked for only in its first ${share}%.`,
        );
        return;
      }
      seen++;
      yield element;
    }
  }
  await pacedEach(inTime(), (element) => {
    // Symbols and separators are often faint on purpose, and emoji bring their own colours.
    const text = textsOf(element).find(({ data }) => /\p{L}{2}|\d.*\d.*\d/u.test(data));
    if (!text) return;
    for (const { test, found } of tests) {
      const isKnown = found.size >= MOST_FINDINGS || (found.size > 0 && found.has(nameOf(element)));
      const message = !isKnown && test({ element, text });
      if (message) found.set(nameOf(element), message);
    }
  });
  return { illegible: tests.flatMap(({ found }) => [...found.values()]), unread };
}
