import { unfixElements } from "./fixed-elements";
import { addStyleSheet, boxOf, forceStyles, root, viewportIsLocked } from "./elements";
import { fitWidth } from "./fit-width";
import { openAllDetails } from "./details-elements";
import { MOST_TINTS, tintLinks, type Tint } from "./links";
import { fastForward } from "./animations";
import { mendGradients } from "./paper/gradients";
import { findHeadings } from "./paper/outline";
import { describeUnreadSheets } from "./paper/readable-sheets";
import { announcePrinting, layOutForPaper, paper } from "./print-layout";
import { showLazyContent } from "./lazy-content";
import { findScrollers, unrollScrollers } from "./scrollers";
import { keepOnOneSheet, paginate } from "./page-breaks";
import css from "./no-transitions.css?inline";
import { nextFrame } from "./waiting";

export type Target = { for: "png" } | { for: "pdf"; width: number; height: number; long?: boolean };

export interface Unrolled {
  height: number;
  tints?: Tint[];
  outline?: Array<{ level: number; title: string; tint: number }>;
  numbered?: boolean;
  warnings?: string[];
}

/** A sheet's number needs a bottom margin of about 10 mm. */
const NUMBER_MARGIN_PX = 37;

function documentHeight(unrolled: boolean): number {
  // When the viewport cannot scroll, positioned elements outside it are hidden on purpose, and do
  // not count.
  const isOneScreen = viewportIsLocked("overflowY") && !unrolled;
  const height = isOneScreen
    ? boxOf(root()).height
    : (document.scrollingElement ?? root()).scrollHeight;
  return Math.max(Math.round(height), window.innerHeight);
}

/** A picture or a PDF of an endless feed has to stop somewhere, and says so at its end. */
function addCutOffNote(): void {
  const note = document.createElement("vitrine-note");
  note.textContent = "The page goes on loading more as it is scrolled. This copy ends here.";
  forceStyles(note, {
    display: "block",
    padding: "12px",
    "text-align": "center",
    font: "14px sans-serif",
    color: "#333",
    background: "#eee",
  });
  document.body.append(note);
}

/**
 * Brings the whole page into view at once, for a picture or for paper. The height of one long
 * sheet is given as it will be printed.
 */
export async function unroll(target: Target): Promise<Unrolled> {
  const isOnPaper = target.for === "pdf";
  if (isOnPaper) announcePrinting();
  addStyleSheet(css);
  // Nobody can open a `<details>` on paper, and some pages fill one only when it is opened.
  const hasOpenedDetails = isOnPaper && openAllDetails();
  if (!(await showLazyContent(hasOpenedDetails))) addCutOffNote();
  const hasMainScroller = (await findScrollers()).some(
    ({ clientHeight }) => clientHeight > window.innerHeight * 0.7,
  );
  const hasRoomForNumbers = (paper().margins[2] ?? Infinity) >= NUMBER_MARGIN_PX;
  const sheet = isOnPaper ? await layOutForPaper(target, hasMainScroller) : undefined;
  if (isOnPaper) {
    // Charts redraw for the paper's width.
    await nextFrame();
    await fastForward();
  }
  let unrolled = await unrollScrollers();
  const shrunk = await fitWidth(sheet?.width ?? window.innerWidth, isOnPaper);
  // Text that has been wrapped to fit may now be too tall for its box.
  if (await unrollScrollers()) unrolled = true;
  await unfixElements(documentHeight(unrolled), isOnPaper);
  // What watches its own size may redraw, and must do so before the breaks are placed.
  if (isOnPaper) await nextFrame();
  const height = documentHeight(unrolled);
  if (!isOnPaper || !sheet) return { height };

  await mendGradients();
  const { sheets, warnings } = target.long
    ? { sheets: 1, warnings: [] }
    : await paginate(height, sheet.height);
  const headings = (await findHeadings()).slice(0, MOST_TINTS / 2);
  const isReport = headings.length > 1 || document.querySelector(".reader-report") !== null;
  return {
    height: target.long ? keepOnOneSheet(height) * (target.width / sheet.width) : height,
    tints: await tintLinks(headings.map(({ element }) => element)),
    outline: headings.map(({ level, title }, tint) => ({ level, title, tint })),
    numbered: isReport && sheets > 1 && hasRoomForNumbers,
    warnings: [...shrunk, ...warnings, ...describeUnreadSheets()],
  };
}
