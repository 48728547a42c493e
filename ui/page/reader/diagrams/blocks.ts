import { DrawingFault, presentFault } from "../fault";
import { fitToContainer } from "../figure/size";
import { createViewport } from "../figure/viewport";
import { create, find, iconButton, sourceLine } from "../page";
import { enableScrolling } from "../scrollers";
import { keepDrawn } from "./mermaid";

export async function drawDiagrams(report: HTMLElement): Promise<void> {
  const blocks = report.querySelectorAll<HTMLElement>('.reader-code[data-language="mermaid"]');
  await Promise.all([...blocks].map(drawBlock));
}

async function drawBlock(block: HTMLElement): Promise<void> {
  const source = block.dataset.source ?? "";
  const code = find(block, "pre");
  const sheet = create("div", { class: "reader-drawing" });
  const scroller = create("div", { class: "reader-scroller" }, sheet);
  block.dataset.state = "drawing";
  try {
    await keepDrawn(source, (drawing) => {
      fitToContainer(drawing, sheet, block);
      sheet.replaceChildren(drawing);
      if (block.dataset.state === "drawn") return;
      block.dataset.state = "drawn";
      code.replaceWith(scroller);
      find(block, "figcaption").append(iconButton("expand", "Expand diagram", () => expand(sheet)));
      enableScrolling(scroller, "Diagram");
      // A flowchart that runs downwards starts in the middle.
      if (/^\s*(flowchart|graph)(\s+T[BD])?\s*;?$/m.test(source)) {
        scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
      }
    });
  } catch (error) {
    block.dataset.state = "failed";
    if (!(error instanceof DrawingFault)) throw error;
    code.replaceWith(presentFault(error, source, sourceLine(block) + 1));
  }
}

/** Lends the drawing to a viewport that fills the window. A copy would repeat its ids. */
function expand(sheet: HTMLElement): void {
  const standIn = sheet.cloneNode() as HTMLElement;
  const dialog = create("dialog", { class: "reader-lightbox", "aria-label": "Diagram" });
  const close = iconButton("close", "Close", () => dialog.close());
  sheet.replaceWith(standIn);
  document.body.append(dialog);
  dialog.showModal();
  const viewport = createViewport(dialog, sheet);
  dialog.append(close);
  viewport.focus();
  dialog.addEventListener("close", () => {
    standIn.replaceWith(sheet);
    dialog.remove();
  });
}
