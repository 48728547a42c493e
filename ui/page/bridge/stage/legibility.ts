// Each test here gives up at the first doubt: a false alarm costs an agent a turn.
import { now } from "../faults/originals";
import { nameOf } from "../faults/wording";
import { blend, type Colour, contrast, hex, parseColour } from "./colour";
import {
  boxOf,
  boxOfText,
  isOutOfFlow,
  isRoot,
  isShown,
  laidOut,
  lineOf,
  root,
  styleOf,
  textsOf,
} from "./elements";

/** Far below what accessibility asks for: this is text that nobody can read. */
const UNREADABLE_RATIO = 1.7;
const BUDGET_MS = 60;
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

/** Whether something other than the ancestors' backgrounds may be painted behind the text. */
function mayHaveUnderlay(line: Element[], box: DOMRect): boolean {
  return line.some(
    (element, depth) =>
      ["::before", "::after"].some((pseudo) => {
        const { content, position } = styleOf(element, pseudo);
        return content !== "none" && /absolute|fixed/.test(position);
      }) ||
      (depth < line.length - 1 && isOutOfFlow(element)) ||
      [...element.children].some(
        (child) => depth > 0 && child !== line[depth - 1] && overlaps(boxOf(child), box),
      ),
  );
}

/** The plain colour behind an element, and the elements out to the one that is opaque. */
function backdropOf(element: Element): { colour: Colour; line: Element[] } | undefined {
  const layers: Colour[] = [];
  const line: Element[] = [];
  for (const each of lineOf(element)) {
    const style = styleOf(each);
    const effects = [style.backgroundImage, style.filter, style.backdropFilter ?? "none"];
    if (effects.some((effect) => effect !== "none") || style.mixBlendMode !== "normal") return;
    const layer = parseColour(style.backgroundColor);
    layers.push(layer);
    line.push(each);
    if (layer[3] === 1) break;
  }
  const isBare = layers.at(-1)?.[3] !== 1;
  if (isBare && styleOf(root()).colorScheme.includes("dark")) return;
  const colour = layers.reduceRight((under, top) => blend(top, under), [255, 255, 255, 1]);
  return { colour, line };
}

function describeFaint(passage: Passage): string | undefined {
  const { element, text } = passage;
  const style = styleOf(element);
  const ink = parseColour(style.webkitTextFillColor || style.color);
  const backdrop = backdropOf(element);
  if (!backdrop || ink[3] === 0) return;
  const seen = blend(ink, backdrop.colour);
  const ratio = contrast(seen, backdrop.colour);
  if (ratio >= UNREADABLE_RATIO) return;
  const isOutlined = style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;
  const box = boxOfText(text);
  if (isOutlined || box.height < 6 || element.closest(INACTIVE) || !isShown(element)) return;
  if (mayHaveUnderlay(backdrop.line, box)) return;
  return (
    `The text ${quote(passage)} in ${nameOf(element)} is hard to read: ${hex(seen)} on ` +
    `${hex(backdrop.colour)} has a contrast of ${ratio.toFixed(1)} to 1.`
  );
}

/** The box that cuts an element's text off, unless the page shows that it means to. */
function clipperOf(element: Element): Element | undefined {
  for (const each of lineOf(element)) {
    const style = styleOf(each);
    const overflow = `${style.overflowX} ${style.overflowY}`;
    const isDeliberate =
      style.textOverflow !== "clip" ||
      /^\d/.test(style.webkitLineClamp) ||
      style.maskImage !== "none" ||
      style.animationName !== "none" ||
      /height|width/.test(style.transitionProperty);
    if (isRoot(each) || isDeliberate || /auto|scroll/.test(overflow)) return;
    if (/hidden|clip/.test(overflow) && style.display !== "inline") {
      const hasFade = styleOf(each, "::after").backgroundImage !== "none";
      return hasFade ? undefined : each;
    }
    if (isOutOfFlow(each) || style.transform !== "none") return;
  }
}

function describeClipped(passage: Passage): string | undefined {
  const { element, text } = passage;
  const clipper = clipperOf(element);
  if (!clipper || element.matches("textarea, option")) return;
  const [frame, box] = [boxOf(clipper), boxOfText(text)];
  // A tiny box is folded away, or holds text for screen readers only.
  if (frame.width < 12 || frame.height < 12 || !overlaps(frame, box)) return;
  const cut = Math.max(box.right - frame.right, box.bottom - frame.bottom, frame.left - box.left);
  if (cut < parseFloat(styleOf(element).fontSize) * 0.75 || !isShown(element)) return;
  return (
    `At ${window.innerWidth} px wide the text ${quote(passage)} is cut off by ` +
    `${nameOf(clipper)}, which hides ${Math.round(cut)} px of it.`
  );
}

/** Text that is cut off or too faint to read: a few findings of each, one for each kind of element. */
export function describeIllegible(): string[] {
  const deadline = now() + BUDGET_MS;
  const tests = [describeClipped, describeFaint].map((test) => ({
    test,
    found: {} as Record<string, string>,
  }));
  let seen = 0;
  for (const element of laidOut()) {
    // A page of ordinary size is always read whole, however busy the machine is.
    if (++seen > 1000 && now() > deadline) break;
    // Symbols and separators are often faint on purpose, and emoji bring their own colours.
    const text = textsOf(element).find(({ data }) => /\p{L}{2}|\d.*\d.*\d/u.test(data));
    if (!text) continue;
    for (const { test, found } of tests) {
      const message = Object.keys(found).length < MOST_FINDINGS && test({ element, text });
      if (message) found[nameOf(element)] ??= message;
    }
  }
  return tests.flatMap(({ found }) => Object.values(found));
}
