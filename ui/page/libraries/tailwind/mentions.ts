/** A script's own brackets neither follow a dash or a slash, nor start with a selector or property. */
const OPENING = String.raw`[-/]\[|\[(?=[&@]|[a-z-]+:)`;
/** Quotes, commas and parentheses belong to a class only between its square brackets. */
const BRACKETED = String.raw`(?:${OPENING})(?:[^\s[\]]|\[[^\s[\]]*\])+\]`;
const LETTER = String.raw`[\w!*%./:-]`;
const WORD = new RegExp(`(?:${BRACKETED}|${LETTER})+`, "g");
/** This finds the same words where there is no bracket, many times faster. */
const PLAIN_WORD = new RegExp(`${LETTER}+`, "g");

/** Returns the words of a source text that may be class names. */
export function mentionedClasses(source: string): string[] {
  const runs = [...new Set(source.match(/\S+/g))];
  const found = runs.flatMap((run) => run.match(run.includes("[") ? WORD : PLAIN_WORD) ?? []);
  const words = [...new Set(found)].filter((word) => !word.includes("${"));
  // A class may be an object's key, as `clsx` takes it.
  return words.map((word) => (word.endsWith(":") ? word.slice(0, -1) : word));
}
