// Finds a passage again in a text that has been edited, or gives up. It never guesses: a comment
// that goes stale costs a glance, and one on the wrong words misleads the agent.
// Every string here has had its white space taken out, which layout and formatting change freely.

export interface Passage {
  exact: string;
  prefix: string;
  suffix: string;
  /** How many other times the words occurred when the passage was chosen. */
  twins: number;
}

interface Occurrence {
  start: number;
  /** How many characters of the context agree, on each side. */
  before: number;
  after: number;
}

const CONTEXT = 32;
const LONGEST_CONTEXT = 280;
/** So much agreement is no accident. */
const TELLING = 12;
/** Words this long are their own evidence. */
const DISTINCTIVE = 24;

export const squeeze = (text: string): string => text.replace(/\s+/g, "");

export const only = <Item>(items: Item[]): Item | undefined =>
  items.length === 1 ? items[0] : undefined;

function startsOf(text: string, words: string): number[] {
  const starts = [];
  for (let at = -1; words && (at = text.indexOf(words, at + 1)) >= 0;) starts.push(at);
  return starts;
}

function occurrences(text: string, { exact, prefix, suffix }: Omit<Passage, "twins">) {
  return startsOf(text, exact).map((start): Occurrence => {
    const end = start + exact.length;
    let [before, after] = [0, 0];
    while (before < prefix.length && text[start - before - 1] === prefix.at(-before - 1)) before++;
    while (after < suffix.length && text[end + after] === suffix[after]) after++;
    return { start, before, after };
  });
}

/** The passage from `start` to `end`, with enough context on each side to tell it from its twins. */
export function passageAt(text: string, start: number, end: number): Passage {
  const exact = text.slice(start, end);
  const around = (before: number, after: number) => ({
    exact,
    prefix: text.slice(Math.max(0, start - before), start),
    suffix: text.slice(end, end + after),
  });
  const twins = occurrences(text, around(LONGEST_CONTEXT, LONGEST_CONTEXT)).filter(
    (twin) => twin.start !== start,
  );
  const reach = (side: "before" | "after"): number => {
    const needed = twins.reduce((most, twin) => Math.max(most, twin[side] + TELLING), CONTEXT);
    return Math.min(needed, LONGEST_CONTEXT);
  };
  return { ...around(reach("before"), reach("after")), twins: twins.length };
}

/** Where the passage starts now. `isHome` says whether a place is in the element that it was in. */
export function findPassage(
  text: string,
  passage: Passage,
  isHome: (start: number) => boolean = () => false,
): number | null {
  const { exact, prefix, suffix, twins } = passage;
  const all = occurrences(text, passage);
  const intact = all.filter(({ before, after }) => before + after === (prefix + suffix).length);
  const atHome = ({ start }: Occurrence): boolean => isHome(start);

  function pick(): Occurrence | undefined {
    if (twins === 0) {
      if (intact.length > 0) return only(intact);
      const vouched = all.filter(({ before, after }) => before + after >= TELLING);
      if (all.length > 1) return only(vouched);
      return all.find((sole) => vouched.length > 0 || exact.length >= DISTINCTIVE || atHome(sole));
    }
    // A context may have lost half of a surrogate pair at its far end.
    const ranOut = Math.max(prefix.length, suffix.length) >= LONGEST_CONTEXT - 1;
    if (ranOut) {
      if (all.length !== twins + 1) return undefined;
      return only(intact) ?? only(intact.filter(atHome));
    }
    if (intact.length > 0) return only(intact);
    // A twin that closes the gap left by the passage takes over one side of its context.
    if (all.length <= twins) return undefined;
    const holds = (agreed: number, side: string) => agreed === side.length && agreed >= TELLING;
    const halves = all.filter(({ before, after }) => holds(before, prefix) || holds(after, suffix));
    const half = only(halves);
    return half && (Math.min(half.before, half.after) >= TELLING || atHome(half))
      ? half
      : undefined;
  }
  return pick()?.start ?? null;
}

/** The span that now lies between the context of a passage that is gone. */
export function findSuccessor(text: string, passage: Passage): [number, number] | null {
  const { exact, prefix, suffix } = passage;
  for (const length of [CONTEXT, TELLING]) {
    const [left, right] = [prefix.slice(-length), suffix.slice(0, length)];
    const opening = left ? only(startsOf(text, left)) : 0;
    if (opening === undefined) continue;
    const start = opening + left.length;
    const end = right ? text.indexOf(right, start) : text.length;
    if (end >= start && end - start < exact.length * 3 + 300) return [start, end];
  }
  return null;
}
