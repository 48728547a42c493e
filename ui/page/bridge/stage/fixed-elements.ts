// Fixed and sticky elements would land in the middle of a full-page picture, or on every sheet of
// paper, so an export positions them in the document instead.
import { addStyleSheet, allLaidOut, boxOf, forceStyles, isRoot, root, styleOf } from "./elements";
import { pacedEach } from "./progress";

/** This custom property holds the document's height, which grows when it is broken into sheets. */
const HEIGHT_PROPERTY = "--vitrine-document-height";

let isHeightUsed = false;

/** Returns the document's height as a CSS value. */
function documentHeight(): string {
  isHeightUsed = true;
  return `var(${HEIGHT_PROPERTY})`;
}

/** Moves what is tied to the document's height. That restyles every element, so it is not done idly. */
export function setDocumentHeight(height: number): void {
  if (isHeightUsed) forceStyles(root(), { [HEIGHT_PROPERTY]: `${height}px` });
}

/** Moves an element to `top` below `origin` in the document, whichever box its offsets count from. */
function placeAt(element: Element, origin: string, top: number): void {
  forceStyles(element, { position: "absolute", top: "0", bottom: "auto" });
  forceStyles(element, { top: `calc(${origin} + ${top - boxOf(element).top}px)` });
}

function unfixBackground(element: Element, height: number): void {
  const isFixed = styleOf(element).backgroundAttachment.includes("fixed");
  if (isFixed) forceStyles(element, { "background-attachment": "scroll" });
  if (!isRoot(element)) return;
  const { backgroundImage, backgroundRepeat, backgroundSize } = styleOf(element);
  if (!backgroundImage.includes("gradient(")) return;
  // A gradient that filled the viewport fills the document, rather than repeating down it.
  const repeats = !backgroundRepeat.includes("no-repeat") && boxOf(root()).height < height - 1;
  if ((isFixed || repeats) && !backgroundImage.includes("url(") && !/\d/.test(backgroundSize))
    forceStyles(element, { "background-size": `100% ${documentHeight()}` });
}

/** A fixed `body::before` that fills the viewport is a common way to paint a backdrop. */
function unfixBackdrops(): void {
  for (const owner of document.querySelectorAll("html, body")) {
    for (const pseudo of ["::before", "::after"]) {
      const style = styleOf(owner, pseudo);
      if (style.position !== "fixed" || !(parseFloat(style.height) >= window.innerHeight)) continue;
      const stretched = `position: absolute !important; height: ${documentHeight()} !important`;
      addStyleSheet(`${owner.localName}${pseudo} { ${stretched}; inset: 0 0 auto !important }`);
    }
  }
}

/** Ties fixed and sticky boxes, and fixed backgrounds, to a document of this height. */
export async function unfixElements(height: number, isOnPaper: boolean): Promise<void> {
  const viewport = window.innerHeight;
  if (height > viewport || isOnPaper) unfixBackdrops();
  await pacedEach(await allLaidOut(), (element) => {
    const { position } = styleOf(element);
    unfixBackground(element, height);
    if (position === "sticky") forceStyles(element, { position: "relative", inset: "auto" });
    if (position !== "fixed" || isRoot(element)) return;

    const box = boxOf(element);
    const isOffScreen =
      box.top >= viewport || box.bottom <= 0 || box.left >= window.innerWidth || box.right <= 0;
    if (isOffScreen) {
      forceStyles(element, { display: "none" });
      return;
    }
    const reachesBottom = box.bottom >= viewport - 1 && box.height > viewport * 0.7;
    const { display, alignItems } = styleOf(element);
    const isDialog =
      /flex|grid/.test(display) && alignItems === "center" && element.firstElementChild;
    if (reachesBottom && !isDialog) {
      forceStyles(element, {
        height: `calc(${documentHeight()} - ${box.top}px)`,
        "max-height": "none",
        "box-sizing": "border-box",
      });
      if (element.matches("canvas, img, video"))
        forceStyles(element, {
          width: `${box.width}px`,
          "max-width": "100%",
          "object-fit": "cover",
        });
    }
    const isInLowerHalf = box.top > viewport / 2;
    if (isInLowerHalf) placeAt(element, documentHeight(), box.top - viewport);
    else placeAt(element, "0px", box.top);
  });
  setDocumentHeight(height);
}
