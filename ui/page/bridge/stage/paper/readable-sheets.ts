// A style sheet that was loaded without CORS cannot be read, and `@import` never uses CORS. Its print
// rules would then apply only once the breaks had been placed, so it is loaded again as a link.
import { everyRule, isUnreadable } from "../css-rules";
import { pause } from "../waiting";

const DEEPEST_IMPORT = 4;
const LOAD_TIMEOUT_MS = 3000;

const mayDifferOnPaper = (rule: CSSRule): boolean =>
  rule instanceof CSSImportRule ||
  rule instanceof CSSPageRule ||
  /@media[^{]*(print|screen)/.test(rule.cssText);

/** Replaces a sheet with one that can be read, if it has anything to say about paper. */
async function reload(sheet: CSSStyleSheet): Promise<void> {
  const { href, ownerRule } = sheet;
  const owner = sheet.ownerNode ?? ownerRule?.parentStyleSheet?.ownerNode;
  // A link cannot put its rules in a layer.
  if (!href || !owner || typeof (ownerRule as CSSImportRule | null)?.layerName === "string") return;
  const { media } = (ownerRule as CSSImportRule | null) ?? sheet;
  const link = document.createElement("link");
  Object.assign(link, {
    rel: "stylesheet",
    crossOrigin: "anonymous",
    media: media.mediaText,
    href,
  });
  const loaded = new Promise((resolve) => (link.onload = link.onerror = resolve));
  owner.before(link);
  await Promise.race([loaded, pause(LOAD_TIMEOUT_MS)]);
  if (!link.sheet || isUnreadable(link.sheet) || ![...link.sheet.cssRules].some(mayDifferOnPaper)) {
    link.remove();
  } else {
    media.mediaText = "not all";
  }
}

/** Returns a warning if the page has rules that could not be measured. */
export function describeUnreadSheets(): string[] {
  const isUnread = (rule: unknown) =>
    rule instanceof CSSImportRule && rule.layerName !== null && isUnreadable(rule);
  return everyRule().some(isUnread)
    ? [
        "A style sheet that is imported into a layer could not be read. If its print rules lengthen the page, the end may be missing.",
      ]
    : [];
}

export async function makeSheetsReadable(): Promise<void> {
  const tried = new Set<string | null>();
  for (let depth = 0; depth < DEEPEST_IMPORT; depth++) {
    const sheets = everyRule()
      .map((each) => (each instanceof CSSImportRule ? each.styleSheet : each))
      .filter((each) => each instanceof CSSStyleSheet)
      .filter((sheet) => isUnreadable(sheet) && !tried.has(sheet.href));
    for (const { href } of sheets) tried.add(href);
    if (sheets.length === 0) return;
    await Promise.all(sheets.map(reload));
    await Promise.race([document.fonts.ready, pause(LOAD_TIMEOUT_MS)]);
  }
}
