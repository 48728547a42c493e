import { enableCopying } from "./copying";
import { drawDiagrams } from "./diagrams/blocks";
import { placeFrontMatter } from "./front-matter";
import { linkHeadings, listHeadings } from "./headings";
import { typesetMath } from "./math";
import { buildOutline } from "./outline";
import { applyPreferences, enablePreferenceButtons } from "./preferences";
import { enableScrolling, wrapTables } from "./scrollers";
import { find, whenParsed } from "./page";

applyPreferences();

whenParsed(async () => {
  const report = find(document, ".reader-report");
  placeFrontMatter(report);
  wrapTables(report);
  const headings = listHeadings(report);
  buildOutline(headings);
  linkHeadings(headings);
  enablePreferenceButtons();
  enableCopying(report);
  const rendering = Promise.all([typesetMath(report), drawDiagrams(report)]);
  report.querySelectorAll<HTMLElement>(".reader-code pre").forEach((code) => {
    enableScrolling(code, "Code");
  });
  await rendering;
});
