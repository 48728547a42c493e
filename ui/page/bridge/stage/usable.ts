// Tells whether a tryout could find anything in the page, so that a still page costs nothing.
import { intercept } from "../../shared/intercept";
import { allLaidOut } from "./elements";
import { handlersOf, watchHandlers } from "./handlers";
import { nextTimer } from "./page-time";
import { isBusy } from "./pending-work";

const CONTROLS =
  "button, input, select, textarea, summary, [contenteditable], [href^='javascript' i]";
const SCRIPTS = `script:not([type="importmap"], [type*="json"], [src="/.vitrine/page/reader.js"])`;
const OWN_PAGE = /^(?![a-z][\w+.-]*:|\/\/|#)[^?#]*\.html?([?#]|$)/i;
/** A page that asks for more frames than this is animating. */
const FEW_FRAMES = 3;

let frames = 0;
let hasInterval = false;

export function watchUse(): void {
  watchHandlers();
  intercept(window, "requestAnimationFrame", (proceed) => (frames++, proceed()));
  intercept(window, "setInterval", (proceed) => ((hasInterval = true), proceed()));
}

const hasHandler = (element: Element): boolean =>
  element.getAttributeNames().some((name) => name.startsWith("on")) || handlersOf(element).size > 0;

/** Returns whether the document holds a script, other than the reader, or a handler attribute. */
export const hasCode = (): boolean =>
  document.querySelector(SCRIPTS) !== null ||
  document.evaluate("boolean(//@*[starts-with(name(), 'on')])", document).booleanValue;

export async function isUsable(): Promise<boolean> {
  if (hasInterval || frames > FEW_FRAMES || isBusy(Infinity) || nextTimer() < Infinity) return true;
  if ([...document.links].some((link) => OWN_PAGE.test(link.getAttribute("href")!))) return true;
  if (document.querySelector("[href^='javascript' i]")) return true;
  if (!document.querySelector(SCRIPTS)) return hasCode();
  if ([window, document].some((target) => handlersOf(target).size > 0)) return true;
  if (document.querySelector(`${CONTROLS}, a[href^='#'], a[href^='/']`)) return true;
  return (await allLaidOut()).some((element) => element.matches(CONTROLS) || hasHandler(element));
}
