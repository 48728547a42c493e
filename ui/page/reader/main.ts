import { enableCopyButtons } from "./copy-buttons";
import { drawDiagrams, prepareForDiagrams } from "./diagrams/blocks";
import { setDirections } from "./direction";
import { placeFrontMatter } from "./front-matter";
import { linkHeadings, listHeadings } from "./headings";
import { keepShortCodeWhole } from "./inline-code";
import { typesetMath } from "./math";
import { buildOutline } from "./outline";
import { find, whenParsed } from "./dom";
import { keepPositionOnResize } from "./scroll-position";
import { applyPreferences, enablePreferenceButtons } from "./preferences";
import { enableScrolling, wrapTables } from "./scrollers";

applyPreferences();

whenParsed(async () => {
  const report = find(document, ".reader-report");
  prepareForDiagrams(report);
  placeFrontMatter(report);
  keepShortCodeWhole(report);
  wrapTables(report);
  setDirections(report);
  const headings = listHeadings(report);
  buildOutline(headings);
  linkHeadings(headings);
  enablePreferenceButtons();
  enableCopyButtons(report);
  if (!window.__vitrine.stage) keepPositionOnResize();
  const rendering = Promise.all([typesetMath(report), drawDiagrams(report)]);
  report.querySelectorAll<HTMLElement>(".reader-code pre").forEach((code) => {
    enableScrolling(code, "Code");
  });
  await rendering;
});
