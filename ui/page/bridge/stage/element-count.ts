// The app allows a page more time to answer the more elements it has. Those that a script makes are
// laid out before the app can count them, so the bridge sends the count first.
import { requestSync } from "../own-files";
import { countElements } from "./elements";

/** Fewer new elements than this are laid out well within the time that any page has. */
const LEAST_GROWTH = 5000;
/** With more changes than this, counting the whole document is quicker than going through them. */
const FEW_CHANGES = 50;

function countAdded(changes: MutationRecord[]): number {
  if (changes.length > FEW_CHANGES) return Infinity;
  let count = 0;
  for (const { addedNodes } of changes) {
    if (addedNodes.length > FEW_CHANGES) return Infinity;
    for (const node of addedNodes)
      count += 1 + ((node as Partial<Element>).querySelectorAll?.("*").length ?? 0);
  }
  return count;
}

export function reportElementCount(): void {
  let [reported, atMost] = [0, 0];
  new MutationObserver((changes) => {
    atMost += countAdded(changes);
    if (atMost >= reported + LEAST_GROWTH) atMost = countElements();
    if (atMost < reported + LEAST_GROWTH) return;
    reported = atMost;
    // The address is absolute, since the page's `<base>` may name another host.
    requestSync(`${location.protocol}//${location.host}/.vitrine/weight/${reported}`);
  }).observe(document, { subtree: true, childList: true });
}
