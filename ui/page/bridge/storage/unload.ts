// Saves the state as a page unloads, and simulates the unload events when the holder is about to
// remove it.
import { hasHolder, onHolder } from "../holder";
import { define } from "../../shared/properties";
import { flush, saveAtOnce } from "./saved-state";

/** A page that still exists this long after a simulated unload is made visible again. */
const RESUME_MS = 5000;
const HIDDEN = { visibilityState: "hidden", hidden: true };
const nativeSetTimeout = setTimeout.bind(window);

/** This timer runs from a simulated unload until the page is made visible again. */
let resumeTimer: ReturnType<typeof nativeSetTimeout> | undefined;

/** These endless animations are paused meanwhile, since painting them would slow the next page's load. */
const paused = new Set<Animation>();

/** The host of an MCP App has these steps to take around a simulated unload. */
let steps: { leave(): Promise<void>; stay(): void } | undefined;

export const beforeUnload = (given: typeof steps): void => void (steps = given);

export function saveOnUnload(): void {
  for (const type of ["beforeunload", "pagehide", "visibilitychange", "unload"]) {
    addEventListener(type, onUnload, true);
  }
  if (hasHolder) onHolder("flush", () => steps?.leave().then(simulateUnload) ?? simulateUnload());
}

function onUnload(event: Event): void {
  // The page has already had this event from a flush, and a newer version may be saving by now.
  if (resumeTimer !== undefined && event.isTrusted) event.stopImmediatePropagation();
  else if (event.type !== "visibilitychange" || document.hidden) saveAtOnce();
}

/**
 * Fires the unload events, which come too late or never in a frame that is removed or whose window
 * closes.
 */
function simulateUnload(): Promise<void> {
  dispatchEvent(new Event("beforeunload", { cancelable: true }));
  dispatchEvent(new PageTransitionEvent("pagehide"));
  for (const [name, value] of Object.entries(HIDDEN)) define(document, name, value);
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  dispatchEvent(new Event("unload"));
  for (const animation of document.getAnimations().filter(runsForEver)) {
    animation.pause();
    paused.add(animation);
  }
  clearTimeout(resumeTimer);
  resumeTimer = nativeSetTimeout(resume, RESUME_MS);
  return flush();
}

const runsForEver = ({ playState, effect }: Animation): boolean =>
  playState === "running" && effect?.getComputedTiming().endTime === Infinity;

function resume(): void {
  resumeTimer = undefined;
  for (const animation of paused) if (animation.playState === "paused") animation.play();
  paused.clear();
  for (const name of Object.keys(HIDDEN)) Reflect.deleteProperty(document, name);
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  steps?.stay();
}
