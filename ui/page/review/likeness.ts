// Tells which of a page's parts is one that was pinned in another version, or that none surely is.
import { only, squeeze } from "./passages";

/** What can be said of a part without saying where it is. */
export interface Traits {
  /** Its label and its text. */
  words: string;
  /** A digest of all that it shows. */
  content: string;
  /** A digest of the words around it. */
  setting: string;
}

/** A part's traits when it was pinned, and how many parts of its kind shared them, itself too. */
export interface Portrait extends Traits {
  lookalikes: number;
  copies: number;
}

const ALIKE = 0.6;
const NEARLY_SAME = 0.9;
const OPENING = 10;

function runsOf(words: string): Set<string> {
  const text = squeeze(words).toLowerCase();
  return new Set(Array.from({ length: text.length }, (_, at) => text.slice(at, at + 3)));
}

/** From 0 to 1, by shared runs of letters, which also suits scripts written without spaces. */
export function similarity(one: string, other: string): number {
  if (one === other) return 1;
  const [ours, theirs] = [runsOf(one), runsOf(other)];
  const shared = [...ours].filter((run) => theirs.has(run)).length;
  return (2 * shared) / (ours.size + theirs.size || 1);
}

export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

/** Cards from one mould share most of their words, and differ in the name that they open with. */
function isNamesake(one: string, other: string): boolean {
  const opening = (words: string) => words.replace(/\P{L}/gu, "").slice(0, OPENING);
  return opening(one) === opening(other) || similarity(one, other) >= NEARLY_SAME;
}

function relatives<Part extends Traits>(of: Traits, parts: Part[]) {
  const isCopy = ({ content, words }: Traits) => content === of.content && words === of.words;
  return {
    copies: parts.filter(isCopy),
    lookalikes: parts.filter(({ words }) => similarity(words, of.words) >= ALIKE),
  };
}

/** `parts` are all of its kind, itself among them. */
export function portray(part: Traits, parts: Traits[]): Portrait {
  const { copies, lookalikes } = relatives(part, parts);
  const { words, content, setting } = part;
  return { words, content, setting, copies: copies.length, lookalikes: lookalikes.length };
}

/** `inPlace` is the part that stands where the pinned one stood. */
export function recognise<Part extends Traits>(
  portrait: Portrait,
  parts: Part[],
  inPlace?: Part,
): Part | undefined {
  const { copies, lookalikes } = relatives(portrait, parts);
  if (portrait.copies > 1) {
    if (copies.length !== portrait.copies) return undefined;
    const settled = copies.filter(({ setting }) => setting === portrait.setting);
    return settled.find((part) => part === inPlace);
  }
  if (copies.length > 0) return only(copies);
  // It has changed. Had it gone, there would be one fewer that looks like it.
  if (lookalikes.length !== portrait.lookalikes) return undefined;
  const namesakes = lookalikes.filter(({ words }) => isNamesake(words, portrait.words));
  if (namesakes.length === 1 && lookalikes.length === 1) return namesakes[0];
  const scores = namesakes.map(({ words }) => similarity(words, portrait.words));
  const closest = only(namesakes.filter((_, index) => scores[index] === Math.max(...scores)));
  return closest === inPlace ? closest : undefined;
}
