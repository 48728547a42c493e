// Makes copies of a page that no cache has seen, so that a time is that of a first publish.
import MarkdownIt from "markdown-it";
import { randomUUID } from "node:crypto";

const INLINE_SCRIPT = /<script\b(?![^>]*(?:\bsrc=|json|importmap))[^>]*>[^]*?(?=<\/script)/gi;

// This is a statement because a compiler would drop a comment.
const statement = (mark) => `\n;globalThis.benchmarkRun = "${mark}";\n`;

/** Ends each diagram and block of code with a line, which Mermaid takes for a comment. */
function markFences(text, mark) {
  const lines = text.split("\n");
  for (const { type, map } of new MarkdownIt().parse(text, {})) {
    if (type !== "fence") continue;
    lines[map[1] - 1] = lines[map[1] - 1].replace(/^([\s>]*)[`~]/, `$1%% ${mark}\n$&`);
  }
  return lines.join("\n");
}

const MARKERS = {
  html: (text, mark) =>
    `${text.replace(INLINE_SCRIPT, (script) => script + statement(mark))}<!-- ${mark} -->`,
  react: (text, mark) => text + statement(mark),
  markdown: (text, mark) => `${markFences(text, mark)}\n\n${mark}\n`,
};

export const unseenText = ({ kind, text }) => MARKERS[kind](text, randomUUID());

/** Writes an unseen copy of a page, and gives its path. */
export const writeUnseen = (desktop, page) =>
  desktop.write(`page${page.extension}`, unseenText(page));

/** Publishes a file as a new artifact, with no tryout and no window, and gives its id. */
export async function publishNew(vitrine, path, name) {
  const { answer } = await vitrine.attempt(["publish", path, "--new", "--no-tryout", "--no-open"]);
  if (answer.ok && answer.ran) return answer.id;
  throw new Error(`${name} did not run and pass: ${JSON.stringify(answer)}`);
}
