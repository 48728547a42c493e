// Finds Mermaid's faults in an HTML or React page. For a diagram that does not parse, Mermaid only
// draws an error picture, and pages usually catch what it throws.
import { diagramIn, sourceIn } from "../../libraries/adapters/mermaid-elements";
import { diagnose } from "../../reader/diagrams/diagnosis";
import type { Report } from "../../../protocol/wire";
import { fetch, now } from "../faults/native-functions";
import { report } from "../faults/reports";
import { nameOf } from "../faults/describe";
import { yieldIfDue } from "./progress";
import { unchecked } from "./unchecked";

export interface DiagramParser {
  parse(source: string): Promise<unknown> | unknown;
}

/** A page that has more diagrams to draw may pause this long between two of them. */
const PAUSE_MS = 1000;
/** No more than this many faults of one kind are reported. */
const MOST_FAULTS = 20;
const DRAWING = "svg[aria-roledescription]";
const ERROR_PICTURE = "svg[aria-roledescription=error]";

let builtIn: DiagramParser | undefined;
/**
 * This maps the source of each failed diagram to the element that it was meant for, if that is
 * known.
 */
const failed = new Map<string, Element | undefined>();
let mostDrawn = 0;
let drawnAt = -Infinity;

/**
 * The built-in Mermaid calls these. A pinned Mermaid does not, so only its drawings can be
 * inspected.
 */
export const diagrams = {
  loaded(parser: DiagramParser): void {
    builtIn = parser;
  },
  failedToRender(source: string): void {
    if (source.trim()) failed.set(source.trim(), undefined);
  },
  /** Mermaid has finished with an element, which held this markup before. */
  ranOn(element: Element, markup: string): void {
    if (markup.trim() && !isDrawn(element)) failed.set(sourceIn(markup), element);
  },
};

const isDrawn = (element: Element): boolean =>
  element.querySelector(`iframe, ${DRAWING}:not(${ERROR_PICTURE})`) !== null;

/** An element that has since been removed or drawn in held only a placeholder, and is left out. */
const brokenSources = (): string[] =>
  [...failed].flatMap(([source, element]) =>
    !element || (element.isConnected && !isDrawn(element)) ? [source] : [],
  );

const undrawn = (): Element[] =>
  [...document.querySelectorAll(".mermaid:not([data-processed], svg)")].filter(
    (element) => !element.querySelector("svg, .mermaid") && element.textContent.trim(),
  );

function findParser(): DiagramParser | undefined {
  const global = (window as { mermaid?: Partial<DiagramParser> }).mermaid;
  return builtIn ?? (global?.parse ? (global as DiagramParser) : undefined);
}

export const usesMermaid = (): boolean =>
  findParser() !== undefined || document.querySelector(".mermaid") !== null;

export const countDiagrams = (): number => document.querySelectorAll(DRAWING).length;

/**
 * Returns whether the page holds more diagrams than at any earlier call. Redrawing one adds none.
 */
export function hasNewDiagrams(): boolean {
  const count = countDiagrams();
  if (count <= mostDrawn) return false;
  [mostDrawn, drawnAt] = [count, now()];
  return true;
}

export const areDiagramsComing = (): boolean => now() - drawnAt < PAUSE_MS && undrawn().length > 0;

const unindented = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.trim())
    .join("\n");

/** Returns the line on which a diagram starts, if it is written in the page's document. */
function findStart(page: string, source: string): number | undefined {
  const wanted = unindented(source);
  for (let at = -1; (at = page.indexOf(wanted, at + 1)) >= 0;) {
    // A diagram that was cut short also matches the start of a whole one.
    const endsHere = /^\s*[<`"']/.test(page.slice(at + wanted.length));
    if (endsHere) return page.slice(0, at).split("\n").length;
  }
}

async function readDocument(): Promise<string> {
  const response = await fetch(location.href, { headers: { accept: "text/html" } });
  const text = unindented(await response.text());
  return text.replaceAll("&gt;", ">").replaceAll("&lt;", "<").replaceAll("&amp;", "&");
}

const explainLayoutFault = (element: Element | undefined): string =>
  element?.getClientRects().length === 0
    ? "it is hidden, so Mermaid cannot measure it. Draw it once it is shown."
    : "it parses, but Mermaid fails to lay it out.";

async function reportFaults({ parse }: DiagramParser, sources: string[]): Promise<void> {
  const page = await readDocument().catch(() => "");
  const url = location.href.replace(/#.*/s, "");
  for (const source of sources.slice(0, MOST_FAULTS)) {
    await yieldIfDue();
    const attempt = async (text: string) => (await parse(text)) ?? true;
    const error = await attempt(source).then(
      () => explainLayoutFault(failed.get(source)),
      (error: unknown) => error,
    );
    const fault = await diagnose(source, error, attempt);
    const start = findStart(page, source);
    const line = start && start + fault.line - 1;
    const written = source.split("\n")[fault.line - 1]?.trim().slice(0, 120);
    report({
      type: "problem",
      kind: "diagram",
      message: line ? fault.message : `${fault.message} Its line ${fault.line} is: ${written}`,
      frames: line ? [{ url, line }] : [],
    });
  }
}

/**
 * Parses the diagrams that the page has not drawn, and returns the elements that it cannot judge.
 */
async function parseUndrawn(parser: DiagramParser | undefined): Promise<Element[]> {
  if (!parser) return undrawn();
  const unknown = [];
  // All are read first, since the page may still be drawing them.
  const sources = await Promise.all(
    undrawn().map(async (element) => ({ element, source: await diagramIn(element) })),
  );
  for (const { element, source } of sources) {
    await yieldIfDue();
    try {
      await parser.parse(source);
    } catch (error) {
      // The element may hold only placeholder text until its diagram comes.
      if ((error as Error | null)?.name === "UnknownDiagramError") unknown.push(element);
      else failed.set(source, element);
    }
  }
  return unknown;
}

/** Reports the errors that Mermaid has drawn, where the diagram's source is not known. */
function reportErrorPictures(): void {
  const elements = [...failed.values()];
  // A failed `render` leaves its error picture at the end of the body.
  if (elements.includes(undefined)) return;
  for (const picture of document.querySelectorAll(ERROR_PICTURE)) {
    if (elements.some((element) => element?.contains(picture))) continue;
    const number = [...document.querySelectorAll(DRAWING)].indexOf(picture) + 1;
    const message = `Mermaid shows an error in place of diagram ${number}, in ${nameOf(picture.parentElement!)}.`;
    report({ type: "problem", kind: "diagram", message, frames: [] });
  }
}

/**
 * Reports each diagram that is broken, and returns a warning about any that could not be parsed.
 */
export async function examineDiagrams(): Promise<Report[]> {
  const parser = findParser();
  const [first, ...others] = await parseUndrawn(parser);
  reportErrorPictures();
  const broken = brokenSources();
  if (parser && broken.length > 0) await reportFaults(parser, broken);
  if (!first) return [];
  const more = others.length > 0 ? `, nor in ${others.length} more like it` : "";
  const words = first.textContent.trim().replace(/\s+/g, " ").slice(0, 40);
  return [unchecked(`No diagram was drawn or parsed in ${nameOf(first)} ("${words}")${more}.`)];
}
