/** A script's own brackets neither follow a dash or a slash, nor start with a selector or property. */
const OPENING = String.raw`[-/]\[|\[(?=[&@]|[a-z-]+:)`;
/** Quotes, commas and parentheses belong to a class only between its square brackets. */
const BRACKETED = String.raw`(?:${OPENING})(?:[^\s[\]]|\[[^\s[\]]*\])+\]`;
const WORD = new RegExp(String.raw`(?:${BRACKETED}|[\w!*%./:-])+`, "g");

/** Returns the words of a source text that may be class names. */
export function mentionedClasses(source: string): string[] {
  const words = [...new Set(source.match(WORD))].filter((word) => !word.includes("${"));
  // A class may be an object's key, as `clsx` takes it.
  return words.map((word) => (word.endsWith(":") ? word.slice(0, -1) : word));
}
