import { DrawingFault, presentFault } from "../drawing-fault";
import { fitToContainer } from "../figure/size";
import { createViewport } from "../figure/viewport";
import { create, find, iconButton, reportAt, sourceLine } from "../dom";
import { enableScrolling } from "../scrollers";
import { checkBuildFor } from "./library";
import { keepDrawn, OutOfTime } from "./mermaid";

/** With more diagrams than this, even a report that has scripts is hidden while they are drawn. */
const MANY = 8;
const DIAGRAM = '.reader-code[data-language="mermaid"]';

/** Lets a check's Mermaid arrive while the reader does its other work. */
export function prepareForDiagrams(report: HTMLElement): void {
  const source = report.querySelector<HTMLElement>(DIAGRAM)?.dataset.source;
  if (source) void checkBuildFor(source);
}

/**
 * Mermaid adds a style sheet to the document as it draws, which restyles all that is on show. So
 * that time does not grow with the square of their number, finished drawings wait outside the
 * document until the last is drawn, unless the person is about to see them.
 */
export async function drawDiagrams(report: HTMLElement): Promise<void> {
  const blocks = [...report.querySelectorAll<HTMLElement>(DIAGRAM)];
  if (blocks.length === 0) return;
  // On the stage, a hidden report is laid out only once. But its own scripts may be measuring it.
  const mayHide = blocks.length > MANY || !document.body.querySelector("script, iframe, object");
  const hidesReport = window.__vitrine.stage !== undefined && mayHide;
  const waiting = new Map<HTMLElement, () => void>();
  const unfinished = new Set(blocks);
  const undrawn: HTMLElement[] = [];

  function showWaiting(isDue: (block: HTMLElement) => boolean): void {
    const due = [...waiting].filter(([block]) => isDue(block));
    for (const [block, show] of due) {
      waiting.delete(block);
      show();
    }
  }

  function finish(block: HTMLElement): void {
    unfinished.delete(block);
    if (!hidesReport) showWaiting((each) => unfinished.size === 0 || isNear(each));
  }

  async function draw(block: HTMLElement): Promise<void> {
    const source = block.dataset.source ?? "";
    const show = prepareBlock(block);
    try {
      await keepDrawn(source, (drawing) => {
        if (block.dataset.state === "drawn") return show(drawing);
        waiting.set(block, () => show(drawing));
        finish(block);
      });
    } catch (error) {
      block.dataset.state = "failed";
      finish(block);
      if (error instanceof OutOfTime) return void undrawn.push(block);
      if (!(error instanceof DrawingFault)) throw error;
      block.querySelector("pre")?.replaceWith(presentFault(error, source, sourceLine(block) + 1));
    }
  }

  if (hidesReport) report.style.display = "none";
  const outcomes = await Promise.allSettled(blocks.map(draw));
  showWaiting(() => true);
  if (hidesReport) report.style.removeProperty("display");
  if (undrawn[0]) {
    const message = `There was no time to draw the last ${undrawn.length} of the ${blocks.length} diagrams. They parse, but their layout was not checked.`;
    reportAt(sourceLine(undrawn[0]), "unchecked", message);
  }
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

const isNear = (block: HTMLElement): boolean => block.getBoundingClientRect().top < 2 * innerHeight;

/**
 * Returns a function that shows a drawing in a block, in place of its code or of the previous
 * drawing.
 */
function prepareBlock(block: HTMLElement): (drawing: SVGSVGElement) => void {
  const code = find(block, "pre");
  const container = create("div", { class: "reader-drawing" });
  const scroller = create("div", { class: "reader-scroller" }, container);
  block.dataset.state = "drawing";
  return (drawing) => {
    fitToContainer(drawing, container, block);
    container.replaceChildren(drawing);
    if (block.dataset.state === "drawn") return;
    block.dataset.state = "drawn";
    code.replaceWith(scroller);
    find(block, "figcaption").append(
      iconButton("expand", "Expand diagram", () => expand(container)),
    );
    enableScrolling(scroller, "Diagram");
    // A flowchart that runs downwards starts in the middle. Measuring waits for the others that
    // are shown now, so that the report is laid out once for all of them.
    if (/^\s*(flowchart|graph)(\s+T[BD])?\s*;?$/m.test(block.dataset.source ?? "")) {
      queueMicrotask(
        () => (scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2),
      );
    }
  };
}

/** Moves the drawing to a viewport that fills the window. A copy would repeat its ids. */
function expand(container: HTMLElement): void {
  const placeholder = container.cloneNode() as HTMLElement;
  const dialog = create("dialog", { class: "reader-lightbox", "aria-label": "Diagram" });
  const close = iconButton("close", "Close", () => dialog.close());
  container.replaceWith(placeholder);
  document.body.append(dialog);
  dialog.showModal();
  const viewport = createViewport(dialog, container);
  dialog.append(close);
  viewport.focus();
  dialog.addEventListener("close", () => {
    placeholder.replaceWith(container);
    dialog.remove();
  });
}
