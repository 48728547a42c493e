import { anchorToDocument } from "./anchored";
import { openCurtain } from "./curtain";
import { adopt, boxOf, root, viewportIsLocked } from "./elements";
import { fitWidth } from "./fit";
import { tintLinks, type Tint } from "./links";
import { fastForward } from "./motion";
import { layOutForPaper } from "./paper";
import { reveal } from "./reveal";
import { findScrollers, unrollScrollers } from "./scrollers";
import { keepOnOneSheet, paginate } from "./sheets";
import css from "./still.css?inline";
import { nextFrame } from "./waiting";

export type Target = { for: "png" } | { for: "pdf"; width: number; height: number; long?: boolean };

function documentHeight(unrolled: boolean): number {
  // What lies outside a locked viewport is scenery waiting in the wings, unless it is in the flow.
  const isStage = viewportIsLocked("overflowY") && !unrolled;
  const height = isStage
    ? boxOf(root()).height
    : (document.scrollingElement ?? root()).scrollHeight;
  return Math.max(Math.round(height), window.innerHeight);
}

/**
 * Brings the whole page into view at once, for a picture or for paper. The height of one long
 * sheet is given as it will be printed.
 */
export async function unroll(target: Target): Promise<{ height: number; tints?: Tint[] }> {
  // Laying out for paper makes what animations show permanent, and the curtain is one.
  if (target.for === "pdf") openCurtain();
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
  if (target.for === "png") return { height };
  if (target.long) {
    return { height: keepOnOneSheet(height) * (target.width / width), tints: tintLinks() };
  }
  paginate(height, (width * target.height) / target.width);
  return { height, tints: tintLinks() };
}
