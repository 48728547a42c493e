import { anchorToDocument } from "./anchored";
import { adopt, boxOf, force, root, styleOf, viewportIsLocked } from "./elements";
import { fitWidth } from "./fit";
import { fastForward } from "./motion";
import { layOutForPaper } from "./paper";
import { reveal } from "./reveal";
import { findScrollers, unrollScrollers } from "./scrollers";
import { paginate } from "./sheets";
import css from "./still.css?inline";
import { nextFrame } from "./waiting";

export type Target = { for: "png" } | { for: "pdf"; width: number; height: number };

function documentHeight(unrolled: boolean): number {
  // What lies outside a locked viewport is scenery waiting in the wings, unless it is in the flow.
  const isStage = viewportIsLocked("overflowY") && !unrolled;
  const height = isStage
    ? boxOf(root()).height
    : (document.scrollingElement ?? root()).scrollHeight;
  return Math.max(Math.round(height), window.innerHeight);
}

/** Brings the whole page into view at once, for a picture or for paper. */
export async function unroll(target: Target): Promise<{ height: number }> {
  adopt(css);
  await reveal(findScrollers);
  const isShell = findScrollers().some(
    ({ clientHeight }) => clientHeight > window.innerHeight * 0.7,
  );
  const width = target.for === "pdf" ? layOutForPaper(target.width, isShell) : window.innerWidth;
  if (target.for === "pdf") {
    // Charts redraw for the paper's width.
    await nextFrame();
    await fastForward();
  }
  const unrolled = unrollScrollers();
  fitWidth(width);
  anchorToDocument(documentHeight(unrolled));
  const height = documentHeight(unrolled);
  if (target.for === "pdf") paginate(height, (width * target.height) / target.width);
  return { height };
}

let sliced = false;

/** Containment stops the body's background from reaching the canvas, so the root takes it over. */
function prepareSlices(): void {
  const { body } = document;
  const whole = root().scrollHeight;
  const own = styleOf(root());
  const isBare = own.backgroundImage === "none" && own.backgroundColor === "rgba(0, 0, 0, 0)";
  const { background, backgroundImage, backgroundSize } = isBare && body ? styleOf(body) : own;
  const tile = `100% ${boxOf(root()).height}px`;
  if (body) force(body, { height: styleOf(body).height, "min-height": "0", overflow: "visible" });
  if (isBare && body) force(body, { background: "none" });
  force(root(), { background, contain: "paint", "min-height": "0", "max-height": `${whole}px` });
  if (backgroundImage.includes("gradient") && backgroundSize.startsWith("auto"))
    force(root(), { "background-size": tile });
}

/** Makes the document just these rows of the page, because a snapshot's height is limited. */
export async function slice(top: number, height: number): Promise<void> {
  if (!sliced) prepareSlices();
  sliced = true;
  const shift = `${-top}px`;
  force(root(), {
    "margin-top": shift,
    "background-position-y": shift,
    height: `${top + height}px`,
  });
  await nextFrame();
}
