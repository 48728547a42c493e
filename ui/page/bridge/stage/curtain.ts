// Nobody looks at the stage, and without a GPU a frame full of blurs and shadows can take a second to
// paint. WebKit paints nothing of a transparent page, while its layout and scripts run as usual.

let curtain: Animation | undefined;

/** An animation leaves the page's elements and style sheets as they are. */
export function drawCurtain(): void {
  curtain = document.documentElement?.animate({ opacity: [0, 0] }, { fill: "both" });
}

export function openCurtain(): void {
  curtain?.cancel();
  curtain = undefined;
}

/** Inspects the page as it really looks, between two frames. */
export function behindCurtain<Result>(inspect: () => Result): Result {
  const wasDrawn = curtain !== undefined;
  openCurtain();
  try {
    return inspect();
  } finally {
    if (wasDrawn) drawCurtain();
  }
}
