// Makes the page transparent on the stage. Without a GPU, a frame full of blurs and shadows can
// take a second to paint. WebKit skips painting a transparent page, but runs its layout and scripts
// as usual.

import { listen } from "../faults/native-functions";
import { redrawCanvases } from "./page-frames";
import { nextFrame } from "./waiting";

let hiding: Animation | undefined;
let wasHiddenBeforeCapture = false;

/** This uses an animation, which leaves the page's elements and style sheets as they are. */
export function hidePage(): void {
  hiding?.cancel();
  hiding = document.documentElement?.animate({ opacity: [0, 0] }, { fill: "both" });
  // The engine would remove a finished animation of the page's that this one overrides.
  if (document.body) for (const each of document.documentElement.getAnimations()) each.persist();
}

export const hidesPage = (animation: Animation): boolean => animation === hiding;

export function showPage(): void {
  hiding?.cancel();
  hiding = undefined;
}

/** The app hides the webview while it captures the page, which is no reason for the page to pause. */
export function concealVisibilityChanges(): void {
  listen(
    window,
    "visibilitychange",
    (event) => event.isTrusted && event.stopImmediatePropagation(),
  );
}

/** A capture draws the page as it stands, so a frame first places highlights and tells observers. */
export async function finishDrawing(): Promise<void> {
  await nextFrame();
  await redrawCanvases();
}

/** Shows the page for a capture. */
export function openCurtain(): void {
  wasHiddenBeforeCapture = hiding !== undefined;
  showPage();
}

export function closeCurtain(): void {
  if (wasHiddenBeforeCapture) hidePage();
}

/** Runs `inspect` with the page's real opacity, and hides the page again before the next frame. */
export function withPageShown<Result>(inspect: () => Result): Result {
  const wasHidden = hiding !== undefined;
  showPage();
  try {
    return inspect();
  } finally {
    if (wasHidden) hidePage();
  }
}
