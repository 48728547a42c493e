import MarkdownIt, { type Token } from "markdown-it";
import { keepVerbatim } from "./verbatim";

/** Code is cut into parts of this many lines, so that a new line lays out only the last part. */
const LINES_PER_PART = 40;

/** The HTML of a top-level block. Its `parts` are a list's items, a table's rows, or runs of code. */
export interface Block {
  open: string;
  parts: string[];
  close: string;
}

/** A block with its place in the text. Lines count from 0. */
export interface ParsedBlock extends Block {
  kind: "fence" | "list" | "table" | "other";
  line: number | undefined;
  partLines: number[];
  /** Whether a list's paragraphs are bare. It is unset if there are none. */
  isTight?: boolean;
}

/** The addresses that a text defines for its links, by label. */
export type References = Record<string, { href: string; title: string }>;

const markdown = new MarkdownIt({ html: false, linkify: true }).use(keepVerbatim);
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

// Without a scheme, file names such as README.md and main.rs would pass for hosts.
markdown.linkify.set({ fuzzyLink: false });
markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

// A link's text can say anything, so its tooltip is always its real address.
rules.link_open = (tokens, index) => anchor(String(tokens[index]?.attrGet("href") ?? ""));

// Loading an image would tell its host about the chat, so it becomes a link.
rules.image = (tokens, index) => {
  const url = String(tokens[index]?.attrGet("src") ?? "");
  const words = escapeHtml(tokens[index]?.content || url);
  const lastLink = tokens.slice(0, index).findLast(({ type }) => type.startsWith("link_"));
  return lastLink?.type === "link_open" || !url ? words : `${anchor(url)}${words}</a>`;
};

rules.fence = rules.code_block = (tokens, index) => {
  const token = tokens[index];
  return token ? htmlOf(codeBlock(token)) : "";
};

// A list item that starts with "[ ]" or "[x]" gets a box in place of its bullet.
markdown.core.ruler.push("tasks", ({ tokens }) => {
  tokens.forEach((item, index) => {
    const inline = item.type === "list_item_open" ? tokens[index + 2] : undefined;
    const words = inline?.children?.[0];
    const [box, tick] = /^\[([ x])\] /i.exec(inline?.content ?? "") ?? [];
    if (!box || words?.type !== "text" || !words.content.startsWith(box)) return;
    item.attrSet("class", tick === " " ? "task" : "task done");
    words.content = words.content.slice(box.length);
  });
});

rules.list_item_open = (tokens, index, options, _, renderer) => {
  const kind = tokens[index]?.attrGet("class");
  const state = kind === "task" ? "To do" : "Done";
  const box = kind ? `<span class="box" role="img" aria-label="${state}"></span>` : "";
  return renderer.renderToken(tokens, index, options) + box;
};

rules.table_open = () => `<div class="table" tabindex="0"><table>`;
rules.table_close = () => "</table></div>";

function anchor(url: string): string {
  return `<a href="${escapeHtml(url)}" title="${escapeHtml(url)}" draggable="false">`;
}

// A line feed after an element would stay in the document when the element is replaced.
const render = (tokens: Token[]): string =>
  markdown.renderer.render(tokens, markdown.options, {}).trimEnd();

export const htmlOf = ({ open, parts, close }: Block): string => open + parts.join("") + close;

function codeBlock({ type, info, content, map }: Token): ParsedBlock {
  const language = escapeHtml(info.trim().split(/\s/)[0] ?? "");
  const lines = content.replace(/\n$/, "").split("\n");
  const starts = lines.flatMap((_, index) => (index % LINES_PER_PART === 0 ? [index] : []));
  const parts = starts.map((start) => {
    const end = start + LINES_PER_PART;
    const code = lines.slice(start, end).join("\n") + (end < lines.length ? "\n" : "");
    return `<span>${escapeHtml(code)}</span>`;
  });
  const line = map?.[0];
  const isFence = type === "fence" && line !== undefined;
  return {
    open:
      `<div class="code"><div class="caption"><span class="truncated">${language}</span>` +
      `<button class="button quiet" data-copy>Copy</button></div><pre tabindex="0"><code>`,
    parts,
    close: "</code></pre></div>",
    kind: isFence ? "fence" : "other",
    line,
    partLines: isFence ? starts.map((start) => line + 1 + start) : [],
  };
}

/** Cuts a run of tokens into one run for each of its outermost elements. */
function elementsOf(tokens: Token[]): Token[][] {
  const outermost = tokens[0]?.level;
  const elements: Token[][] = [];
  for (const token of tokens) {
    if (token.level === outermost && token.nesting >= 0) elements.push([]);
    elements.at(-1)?.push(token);
  }
  return elements;
}

/** A block whose parts are the elements from the token at `start` to the one before `end`. */
function blockWithParts(
  kind: ParsedBlock["kind"],
  tokens: Token[],
  start: number,
  end: number,
): ParsedBlock {
  const parts = elementsOf(tokens.slice(start, end));
  return {
    open: render(tokens.slice(0, start)),
    parts: parts.map(render),
    close: render(tokens.slice(end)),
    kind,
    line: tokens[0]?.map?.[0],
    partLines: parts.flatMap(([first]) => first?.map?.[0] ?? []),
  };
}

function blockOf(tokens: Token[]): ParsedBlock {
  const [first] = tokens;
  if (first?.tag === "code") return codeBlock(first);
  if (first?.type.endsWith("list_open")) {
    const paragraph = tokens.find(({ tag, level }) => tag === "p" && level === 2);
    return { ...blockWithParts("list", tokens, 1, -1), isTight: paragraph?.hidden };
  }
  const body = first?.tag === "table" ? tokens.findIndex(({ tag }) => tag === "tbody") : -1;
  if (body >= 0) return blockWithParts("table", tokens, body + 1, -2);
  return blockWithParts("other", tokens, tokens.length, tokens.length);
}

/** An agent's text as blocks of safe HTML. What the text defines is added to `references`. */
export function renderBlocks(text: string, references: References = {}): ParsedBlock[] {
  return elementsOf(markdown.parse(text, { references })).map(blockOf);
}
