import { adopt, force, isOutOfFlow, root } from "./elements";
import css from "./paper.css?inline";

/** WebKit lays a printed page out this much wider than the paper, and scales it down to fit. */
const PRINT_SHRINK = 1.25;

function swapMedia(media: MediaList | undefined): void {
  if (!media || !/print|screen/.test(media.mediaText)) return;
  media.mediaText = media.mediaText.replace(/\b(print|screen)\b/g, (type) =>
    type === "print" ? "all" : "speech",
  );
}

function applyPrintRules(parent: CSSStyleSheet | CSSRule): void {
  const { media, styleSheet } = parent as Partial<CSSImportRule>;
  swapMedia(media);
  try {
    for (const rule of (styleSheet ?? (parent as CSSStyleSheet)).cssRules ?? [])
      applyPrintRules(rule);
  } catch {
    // A sheet that was loaded without CORS cannot be read. Its print rules still apply in print.
  }
}

/** Nobody can unfold a section on paper. A menu that drops down over the page stays shut. */
function unfoldDetails(): void {
  for (const details of document.querySelectorAll("details:not([open])")) {
    if ([...details.children].some(isOutOfFlow)) continue;
    details.removeAttribute("name");
    details.setAttribute("open", "");
  }
}

/** Lays the page out as it will be printed, so that it can be measured. Gives the layout's width. */
export function layOutForPaper(paperWidth: number): number {
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets])
    applyPrintRules(sheet);
  adopt(css);
  unfoldDetails();
  const width = Math.floor(paperWidth * PRINT_SHRINK);
  force(root(), { width: `${width}px`, "box-sizing": "border-box" });
  return width;
}
