import { create } from "../dom";
import { currentTheme, onThemeChange, type Theme } from "../theme";
import { diagnose } from "./diagnosis";
import { keep, nextId, noteFailure, takeKept } from "./kept";
import { wholeMermaid, withMermaid } from "./library";
import { colourLabelsForFills } from "./palette";
import { mermaidSettings } from "./settings";

// These patterns find an author's own colours, which would be unreadable in the other theme.
const COLOURED_FOR_DARK = /\btheme["']?\s*:\s*["']?dark/;
const COLOURED_FOR_LIGHT =
  /\btheme["']?\s*:\s*["']?(default|base|forest|neutral)|\bthemeVariables\b|^\s*(rect|box)\s+rgb\(\s*[12]\d\d|^\s*C4[A-Z]/m;

/** An agent gives up on a call after a minute, so a check only parses what is left by then. */
const CHECK_DRAWS_FOR_MS = 40_000;

/** A check has parsed the diagram, and had no time to draw it. */
export class OutOfTime extends Error {}

let queue: Promise<unknown> = Promise.resolve();
let hasRendered = false;

/**
 * Draws a diagram and hands it to `show`, now and whenever the theme changes.
 * Rejects with a `DrawingFault` if the source is at fault.
 */
export async function keepDrawn(
  source: string,
  show: (drawing: SVGSVGElement) => void,
): Promise<void> {
  const drawings = new Map<Theme, SVGSVGElement>();
  const fixed = fixedTheme(source);
  const wanted = (): Theme => fixed ?? currentTheme();
  const prepare = async (theme: Theme): Promise<SVGSVGElement> => {
    const drawing = drawings.get(theme) ?? (await draw(source, theme));
    if (fixed) drawing.dataset.plate = fixed;
    drawings.set(theme, drawing);
    return drawing;
  };
  const refresh = async (): Promise<void> => {
    while (!drawings.has(wanted())) await prepare(wanted());
    const drawing = drawings.get(wanted());
    if (drawing && !drawing.isConnected) show(drawing);
  };
  await refresh();
  onThemeChange(refresh);
  // Printing cannot wait, so the light drawing must be ready before it starts.
  if (window.__vitrine.mode !== "check") await prepare(fixed ?? "light");
}

function fixedTheme(source: string): Theme | undefined {
  if (COLOURED_FOR_DARK.test(source)) return "dark";
  return COLOURED_FOR_LIGHT.test(source) ? "light" : undefined;
}

/**
 * Mermaid's configuration is global, so diagrams are drawn one at a time, with other tasks between.
 */
function enqueue<T>(work: () => Promise<T>): Promise<T> {
  const { stage, breathe } = window.__vitrine;
  const turn = queue.then(work);
  const pause = stage ? breathe : () => new Promise((resolve) => setTimeout(resolve));
  queue = turn.catch(() => {}).then(pause);
  return turn;
}

/** Returns a diagram's markup. */
async function render(source: string, theme: Theme): Promise<string> {
  const isLate =
    window.__vitrine.mode === "check" && hasRendered && performance.now() > CHECK_DRAWS_FOR_MS;
  hasRendered = true;
  const settings = mermaidSettings(theme);
  const markup = await withMermaid(source, async (mermaid) => {
    mermaid.initialize(settings);
    if (isLate) return void (await mermaid.parse(source));
    return (await mermaid.render(nextId(), source)).svg;
  }).catch(async (error: unknown) => {
    noteFailure();
    throw await diagnose(source, error, (await wholeMermaid()).parse);
  });
  if (markup === undefined) throw new OutOfTime();
  return markup;
}

async function draw(source: string, theme: Theme): Promise<SVGSVGElement> {
  const markup = takeKept(source, theme) ?? (await enqueue(() => render(source, theme)));
  keep(source, theme, markup);
  const container = create("div", {});
  container.innerHTML = markup;
  const drawing = container.firstElementChild as SVGSVGElement;
  colourLabelsForFills(drawing);
  return drawing;
}
