import { renderBlocks, type Block, type ParsedBlock, type References } from "./markdown";
import { mayOpenFormula } from "./verbatim";

/** The blocks from the index `from` to the end, before and after a change of the text. */
export interface BlockChange {
  from: number;
  before: Block[];
  after: Block[];
}

/**
 * Renders a text that grows at its end, with the same result as rendering all of it each time. It
 * parses only the tail, which is the text that can still change its meaning.
 */
export class GrowingMarkdown {
  readonly #blocks: Block[] = [];
  #text = "";
  #tail = "";
  /** How many blocks come before the tail. */
  #settled = 0;
  #settledReferences: References = {};
  /** All the text's references, as JSON. */
  #references = "";
  /**
   * If the tail starts with a long block, its finished parts are cut out of the tail. The first
   * part stays, so that the rest are still parsed as parts of that block.
   */
  #cut: { parts: number; isTight: boolean | undefined } | null = null;

  update(text: string): BlockChange {
    if (text.startsWith(this.#text)) this.#extend(text.slice(this.#text.length));
    else this.#restart(text);
    this.#text = text;

    let { blocks, references } = this.#parse();
    // A new definition can make a link anywhere, and an empty line can loosen a whole list.
    const reachesBack = this.#cut
      ? references !== this.#references || this.#cut.isTight !== blocks[0]?.isTight
      : references !== this.#references && this.#settled > 0;
    if (reachesBack) {
      this.#restart(text);
      ({ blocks, references } = this.#parse());
    }
    this.#references = references;

    const from = this.#settled;
    const before = this.#blocks.splice(from);
    const after = blocks.map(({ open, parts, close }, index): Block => {
      const known =
        index === 0 && this.#cut ? before[0]?.parts.slice(0, 1 + this.#cut.parts) : null;
      return { open, parts: known ? known.concat(parts.slice(1)) : parts, close };
    });
    for (const block of after) this.#blocks.push(block);
    this.#shorten(blocks);
    return { from, before, after };
  }

  #restart(text: string): void {
    this.#tail = "";
    this.#settled = 0;
    this.#settledReferences = {};
    this.#cut = null;
    this.#extend(text);
  }

  #extend(piece: string): void {
    // A carriage return at the very end may yet be followed by its line feed.
    this.#tail = (this.#tail + piece).replace(/\r\n|\r(?!$)/g, "\n");
  }

  #parse(): { blocks: ParsedBlock[]; references: string } {
    const references = { ...this.#settledReferences };
    const blocks = renderBlocks(this.#tail, references);
    return { blocks, references: JSON.stringify(references) };
  }

  /** Drops from the tail what no later text can change. */
  #shorten(blocks: ParsedBlock[]): void {
    const lines = this.#tail.split("\n");
    const index = blocks.findLastIndex((block) => endsEarlierBlocks(block, lines));
    const line = blocks[index]?.line;
    if (index > 0 && line) {
      if (this.#references !== "{}") {
        renderBlocks(lines.slice(0, line).join("\n"), this.#settledReferences);
      }
      this.#tail = lines.slice(line).join("\n");
      this.#settled += index;
      this.#cut = null;
    } else if (blocks[0]) this.#cutParts(blocks[0], lines);
  }

  #cutParts({ kind, partLines, isTight }: ParsedBlock, lines: string[]): void {
    // An indented item could pass for the content of the first one.
    const kept = partLines.findLastIndex(
      (line) => line < lines.length - 1 && (kind !== "list" || /^\S/.test(lines[line] ?? "")),
    );
    const [start, end] = [partLines[1], partLines[kept]];
    if (kept < 2 || start === undefined || end === undefined) return;
    const tail = lines.toSpliced(start, end - start).join("\n");
    if (kind === "list") {
      const earlier = lines.slice(0, end).join("\n");
      const mayDefineLink = earlier.includes("]:");
      if (mayDefineLink || mayOpenFormula(earlier)) return;
      if (renderBlocks(tail)[0]?.isTight !== isTight) return;
    }
    this.#tail = tail;
    this.#cut = { parts: (this.#cut?.parts ?? 0) + kept - 1, isTight };
  }
}

/** Whether the blocks before this one are finished, whatever is added to these lines. */
function endsEarlierBlocks({ kind, line }: ParsedBlock, lines: string[]): boolean {
  // The last line is still being written, and it takes two lines to know a table.
  const finished = lines.length - 1;
  if (!line || line >= finished) return false;
  if (/^[ \t]*$/.test(lines[line - 1] ?? "")) return true;
  return (
    kind !== "other" && line + 1 < finished && !mayOpenFormula(lines.slice(0, line).join("\n"))
  );
}
