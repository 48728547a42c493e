import { keepDrawn } from "../diagrams/mermaid";
import { DrawingFault, presentFault } from "../fault";
import { create, find, whenParsed } from "../page";
import { followTheme } from "../theme";
import { fitToContainer } from "./size";
import { parseSvg, runScripts } from "./svg";
import { createViewport } from "./viewport";

followTheme();

whenParsed(async () => {
  const figure = find(document, ".reader-figure");
  const source = figure.dataset.source ?? "";
  const sheet = create("div", { class: "reader-drawing" });
  const show = (drawing: SVGSVGElement): void => {
    sheet.replaceChildren(drawing);
    fitToContainer(drawing, sheet);
  };
  figure.replaceChildren(sheet);
  try {
    if (figure.dataset.kind === "svg") {
      const drawing = parseSvg(source);
      show(drawing);
      runScripts(drawing);
    } else {
      await keepDrawn(source, show);
    }
  } catch (error) {
    if (!(error instanceof DrawingFault)) throw error;
    return figure.replaceChildren(presentFault(error, source, 1));
  }
  if (window.__vitrine.isInteractive) createViewport(figure, sheet);
});
