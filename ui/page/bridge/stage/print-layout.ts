import {
  addStyleSheet,
  allLaidOut,
  boxOf,
  forceStyles,
  isRoot,
  root,
  selfAndAncestors,
  styleOf,
} from "./elements";
import { findRigid, RIGID } from "./fit-width";
import { freezeAnimations } from "./animations";
import { hidesPage, withPageShown } from "./hide-page";
import { overflowingElements } from "./overflow";
import { makeSheetsReadable } from "./paper/readable-sheets";
import css from "./print-layout.css?inline";
import { yieldIfDue } from "./progress";
import { everyRule } from "./css-rules";

/**
 * WebKit scales a printed page down until its width fits, as far as 1.5 times the paper's, but goes
 * on answering media queries for the stage. So a page is laid out wider than the paper: a little,
 * to keep its proportions, or as wide as can be when it needs that.
 */
const USUAL_WIDTH_RATIO = 1.25;
const LARGEST_WIDTH_RATIO = 1.49;
const PX_PER_EM = 16;

/** A page's `@page` rule asks for this. Margins are in CSS pixels: top, right, bottom, left. */
export type Paper = { size: string; margins: Array<number | null> };

const pageRules = (): CSSPageRule[] =>
  everyRule().filter((rule): rule is CSSPageRule => rule instanceof CSSPageRule);

function inPixels(length: string): number | null {
  try {
    return length === "0" ? 0 : CSSNumericValue.parse(length).to("px").value;
  } catch {
    return null;
  }
}

/** WebKit ignores the size, and loses lines to the margins, so the app sets the paper up instead. */
export function paper(): Paper {
  const rules = pageRules().filter(({ selectorText }) => !selectorText.includes(":"));
  const valueOf = (name: string) =>
    rules.map(({ style }) => style.getPropertyValue(name)).findLast(Boolean) ?? "";
  const sides = ["top", "right", "bottom", "left"];
  return {
    size: valueOf("size").toLowerCase(),
    margins: sides.map((side) => inPixels(valueOf(`margin-${side}`))),
  };
}

/** Returns whether a media query has a breakpoint between `width` and the stage's width. */
function hasBreakpointAbove(query: string, width: number): boolean {
  return [...query.matchAll(/width\W+([\d.]+)(px|r?em)/g)].some(([, amount, unit]) => {
    const breakpoint = Number(amount) * (unit === "px" ? 1 : PX_PER_EM);
    return breakpoint > width && breakpoint <= window.innerWidth;
  });
}

/** This is the area inside a sheet's margins. */
export interface Sheet {
  width: number;
  height: number;
}

/**
 * WebKit rounds a sheet's height down. The width is chosen so that the height is not all but whole,
 * where WebKit's arithmetic and this could round it differently.
 */
function scaled(paper: Sheet, scale: number): Sheet {
  const heightAt = (width: number) => (width * paper.height) / paper.width;
  const least = Math.round(paper.width * scale);
  const isSafe = (width: number) => Math.abs((heightAt(width) % 1) - 0.5) < 0.48;
  const width = [least, least + 1, least + 2].find(isSafe) ?? least;
  return { width, height: Math.floor(heightAt(width)) };
}

function setSheet({ width, height }: Sheet): void {
  forceStyles(root(), {
    width: `${width}px`,
    "min-width": "0",
    "max-width": "none",
    "box-sizing": "border-box",
    "--vitrine-sheet-height": `${height}px`,
  });
}

/** Stops a wide table from stretching the flex and grid items that hold it. */
async function releaseHolders(overflowing: Element[]): Promise<void> {
  const holders = new Set((await findRigid()).flatMap((each) => selfAndAncestors(each).slice(1)));
  const isStretched = (each: Element) =>
    holders.has(each) &&
    !isRoot(each) &&
    /^(auto|0px)$/.test(styleOf(each).minWidth) &&
    !String(each.computedStyleMap?.().get("width")).endsWith("px");
  for (const holder of overflowing.filter(isStretched)) {
    const isUnlimited = styleOf(holder).maxWidth === "none";
    forceStyles(holder, { "min-width": "0", ...(isUnlimited && { "max-width": "100%" }) });
  }
}

/** Says whether the page fits this sheet, but for what can be fitted to it by itself. */
async function trySheet(sheet: Sheet): Promise<boolean> {
  setSheet(sheet);
  await yieldIfDue();
  const overflowing = async () =>
    (await overflowingElements(boxOf(root()).right + 1)).filter((each) => !each.closest(RIGID));
  const found = await overflowing();
  if (found.length === 0) return true;
  await releaseHolders(found);
  const wrapsRigid = (each: Element) =>
    styleOf(each).display === "inline" && each.querySelector(RIGID);
  return (await overflowing()).every(wrapsRigid);
}

/** The page makes its changes for paper now, since any that it made later would not be measured. */
export function announcePrinting(): void {
  window.dispatchEvent(new Event("beforeprint"));
  window.addEventListener("beforeprint", (event) => event.stopImmediatePropagation(), true);
}

/**
 * Lays the page out as it will be printed, so that it can be measured. Returns a sheet's size in
 * the layout's pixels.
 */
export async function layOutForPaper(paper: Sheet, hasMainScroller: boolean): Promise<Sheet> {
  await makeSheetsReadable();
  const shadows = (await allLaidOut()).flatMap(({ shadowRoot }) => shadowRoot ?? []);
  const rules = [document, ...shadows].flatMap((scope) => everyRule(scope));
  const media = rules.flatMap((rule) => (rule as Partial<CSSMediaRule>).media ?? []);
  const queries = media.map(({ mediaText }) => mediaText).join();
  const isMadeForPaper = queries.includes("print") || pageRules().length > 0;
  // This is asked first, since it would have the page restyled once its rules have changed.
  const isAnimated = !document.getAnimations().every(hidesPage);
  for (const list of media.filter(({ mediaText }) => /print|screen/.test(mediaText)))
    list.mediaText = list.mediaText.replace(/\bscreen\b/g, "speech").replace(/\bprint\b/g, "all");
  for (const { style } of pageRules()) style.removeProperty("margin");
  // The page is hidden by an animation, which must not be made permanent.
  if (isAnimated) withPageShown(freezeAnimations);
  addStyleSheet(css);

  const scales = [...(isMadeForPaper ? [1] : []), ...(hasMainScroller ? [] : [USUAL_WIDTH_RATIO])];
  for (const sheet of scales.map((scale) => scaled(paper, scale)))
    if (!hasBreakpointAbove(queries, sheet.width) && (await trySheet(sheet))) return sheet;
  const widest = scaled(paper, LARGEST_WIDTH_RATIO);
  await trySheet(widest);
  return widest;
}
