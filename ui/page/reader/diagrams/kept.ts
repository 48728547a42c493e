// A check's drawings are kept with the version, so that later loads need no Mermaid. An export
// keeps them in both themes, for a stand-alone file.
import type { Theme } from "../theme";
import { measureText, refit } from "./fonts";
import { mermaidSettings } from "./settings";

/** The build defines this as a hash of the reader's styles and of its code for diagrams. */
declare const READER_HASH: string;

interface KeptDrawing {
  source: string;
  theme: Theme;
  markup: string;
  /** These are the source's measures in the fonts that it was drawn with. */
  measures: number[];
}

interface Kept {
  drawings: KeptDrawing[];
  /** For each theme, this describes the reader and the palette that made the drawings. */
  setups: Partial<Record<Theme, string>>;
  /** The ids in the drawings are numbered up to this. */
  lastNumber: number;
  /** This is set if all diagrams are there in both themes, and Mermaid may not be. */
  isPortable: boolean;
}

/** A Gantt chart depends on today's date, and a C4 diagram on the screen's width. */
const CHANGING_KIND = /^<svg[^>]* aria-roledescription="(gantt|c4)"/;
/** Mermaid numbers a few ids from 1 in each load, where a fresh drawing would repeat them. */
const SHARED_ID = /url\(#(?!vitrine-diagram-)/;
/** Fonts that the author chose are not among those that are measured. */
const OWN_FONT = /font-?family/i;

const { prepared, mode } = window.__vitrine;
const kept = prepared.get("diagrams") as Kept | undefined;
const unused = new Set(kept?.drawings);
const made: Omit<KeptDrawing, "measures">[] = [];
let lastNumber = kept?.lastNumber ?? 0;
let hasFailed = false;

/** Returns an id that no other drawing has, kept or fresh. */
export const nextId = (): string => `vitrine-diagram-${++lastNumber}`;

const setupOf = (theme: Theme): string => JSON.stringify([READER_HASH, mermaidSettings(theme)]);

/** Returns a kept drawing's markup, if it is what Mermaid would draw. Each is given only once. */
export function takeKept(source: string, theme: Theme): string | undefined {
  const drawing = [...unused].find((each) => each.source === source && each.theme === theme);
  if (!kept || !drawing) return undefined;
  unused.delete(drawing);
  const measures = measureText(source);
  const hasSameFonts = String(measures) === String(drawing.measures);
  if (kept.isPortable)
    return hasSameFonts ? drawing.markup : refit(drawing.markup, drawing.measures, measures);
  return hasSameFonts && kept.setups[theme] === setupOf(theme) ? drawing.markup : undefined;
}

/** Offers a drawing to later loads, if this load is on the stage. */
export function keep(source: string, theme: Theme, markup: string): void {
  if (!window.__vitrine.stage) return;
  made.push({ source, theme, markup });
  prepared.keep("diagrams", collect);
}

export function noteFailure(): void {
  hasFailed = true;
}

function collect(): Kept {
  const isExport = mode === "export";
  const drawings = (isExport ? made : made.filter(isRepeatable)).map((drawing) => ({
    ...drawing,
    measures: measureText(drawing.source),
  }));
  const themes = new Set(isExport ? [] : drawings.map(({ theme }) => theme));
  const setups = Object.fromEntries([...themes].map((theme) => [theme, setupOf(theme)]));
  const isPortable = isExport && !hasFailed && document.documentElement.dataset.theme === "dark";
  return { drawings, setups, lastNumber, isPortable };
}

function isRepeatable({ source, markup }: Omit<KeptDrawing, "measures">): boolean {
  const hasOwnStyles = document.querySelector("body :is(style, link):not(svg *)") !== null;
  return !(
    hasOwnStyles ||
    OWN_FONT.test(source) ||
    CHANGING_KIND.test(markup) ||
    SHARED_ID.test(markup)
  );
}
