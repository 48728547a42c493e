// What clings to the viewport would land in the middle of a whole page, or on every sheet of paper.
import { boxOf, force, isRoot, laidOut, styleOf } from "./elements";

/** Moves an element to `top` in the document, whichever box its offsets count from. */
function placeAt(element: Element, top: number): void {
  force(element, { position: "absolute", top: "0", bottom: "auto" });
  force(element, { top: `${top - boxOf(element).top}px` });
}

/** Ties fixed and sticky boxes, and fixed backgrounds, to a document of this height. */
export function anchorToDocument(height: number): void {
  const viewport = window.innerHeight;
  for (const element of [...laidOut()]) {
    const { position, backgroundAttachment } = styleOf(element);
    if (backgroundAttachment.includes("fixed"))
      force(element, { "background-attachment": "scroll" });
    if (position === "sticky") force(element, { position: "relative", inset: "auto" });
    if (position !== "fixed" || isRoot(element)) continue;

    const box = boxOf(element);
    const isPutAway =
      box.top >= viewport || box.bottom <= 0 || box.left >= window.innerWidth || box.right <= 0;
    if (isPutAway) {
      force(element, { display: "none" });
      continue;
    }
    const reachesBottom = box.bottom >= viewport - 1 && box.height > viewport * 0.7;
    const { display, alignItems } = styleOf(element);
    const isDialog =
      /flex|grid/.test(display) && alignItems === "center" && element.firstElementChild;
    if (reachesBottom && !isDialog) {
      force(element, {
        height: `${height - box.top}px`,
        "max-height": "none",
        "box-sizing": "border-box",
      });
      if (element.matches("canvas, img, video"))
        force(element, { width: `${box.width}px`, "max-width": "100%", "object-fit": "cover" });
    }
    const sitsLow = box.top > viewport / 2;
    placeAt(element, sitsLow ? box.top + height - viewport : box.top);
  }
}
