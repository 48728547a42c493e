// The chat typesets no formulas, so it shows them as written. Markdown would otherwise take their
// stars and backslashes for markup, and a pipe in a formula or in code for the end of a cell.
import type { MarkdownIt, StateBlock, StateCore, StateInline } from "markdown-it";

const DOLLARS = /\$\$[^$`]+\$\$|(?<![\w$])\$(?![\s$])[^$`\n]*[^\s$`\\]\$(?![\w$])/.source;
// An escaped bracket in prose, as in \[1\], holds no sign of a formula.
const BRACKETS = /\\\([^`\n]+?\\\)|\\\[(?=[^\]]*(?:[=^_]|\\[a-z]))[^`]+?\\\]/.source;
const FORMULA = new RegExp(`${DOLLARS}|${BRACKETS}`, "y");
const CODE_OR_FORMULA = new RegExp(`(\`+).+?\\1|${DOLLARS}|${BRACKETS}`, "g");
const FENCES = [
  ["$$", "$$"],
  ["\\[", "\\]"],
] as const;

/** Whether a formula of several lines may start in this text. Only an empty line rules one out. */
export const mayOpenFormula = (text: string): boolean =>
  FENCES.some(([opener]) => text.includes(opener));

const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const PIPE = /(?<!\\)\|/g;
/** This stands in for a pipe while a row is split. Markdown has replaced any NUL in the text. */
const HIDDEN_PIPE = "\0";

const startOf = (state: StateBlock, line: number): number =>
  (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);

const textOf = (state: StateBlock, line: number): string =>
  state.src.slice(startOf(state, line), state.eMarks[line]);

function inlineFormula(state: StateInline, silent: boolean): boolean {
  FORMULA.lastIndex = state.pos;
  const formula = FORMULA.exec(state.src)?.[0];
  if (!formula || state.pos + formula.length > state.posMax) return false;
  if (!silent) state.pending += formula;
  state.pos += formula.length;
  return true;
}

/** Takes a formula of several lines for a block of code. */
function blockFormula(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const opening = textOf(state, first);
  const [, closer] = FENCES.find(([opener]) => opening.startsWith(opener)) ?? [];
  if (!closer || opening.includes(closer, 2)) return false;
  let last = first + 1;
  while (last < end && !state.isEmpty(last) && !textOf(state, last).includes(closer)) last++;
  if (last >= end || !textOf(state, last).trimEnd().endsWith(closer)) return false;
  if (silent) return true;
  state.push("code_block", "code", 0).content = state.getLines(
    first,
    last + 1,
    state.blkIndent,
    false,
  );
  state.line = last + 1;
  return true;
}

const countCells = (row: string): number =>
  row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(PIPE).length;

/** Hides the pipes in the code and formulas of rows that have too many cells. It parses nothing. */
function hidePipes(state: StateBlock, first: number, end: number): boolean {
  const delimiters = first + 1 < end ? textOf(state, first + 1) : "";
  if (!DELIMITER_ROW.test(delimiters)) return false;
  for (let line = first; line < end && !state.isEmpty(line); line++) {
    const row = textOf(state, line);
    if (countCells(row) <= countCells(delimiters)) continue;
    const hidden = row.replace(CODE_OR_FORMULA, (span) => span.replace(PIPE, HIDDEN_PIPE));
    const start = startOf(state, line);
    state.src = state.src.slice(0, start) + hidden + state.src.slice(start + row.length);
  }
  return false;
}

function restorePipes({ tokens }: StateCore): void {
  for (const token of tokens) token.content = token.content.replaceAll(HIDDEN_PIPE, "|");
}

export function keepVerbatim(markdown: MarkdownIt): void {
  const interrupts = { alt: ["paragraph"] };
  markdown.block.ruler.before("table", "hide_pipes", hidePipes, interrupts);
  markdown.block.ruler.after("fence", "formula", blockFormula, interrupts);
  markdown.core.ruler.after("block", "restore_pipes", restorePipes);
  markdown.inline.ruler.before("escape", "formula", inlineFormula);
}
