import type { Anchor } from "../../../app/wire";
import { config } from "../config";
import { define } from "../patch";
import { arrangeExtras, locate } from "../review";
import { drawCurtain, openCurtain } from "./curtain";
import { examine, examineNarrow } from "./examine";
import { fastForward, installClock, keepDrawings } from "./motion";
import { paper } from "./paper";
import { watchForReveals } from "./reveal";
import { imposeScheme } from "./scheme";
import { settle, watchLoading } from "./settle";
import { slice } from "./slices";
import { unroll } from "./unroll";
import { words } from "./words";
import { trackWork } from "./work";

export { holdStage as hold } from "./work";

/** What the app calls to check or export the page. */
export function installStage() {
  drawCurtain();
  watchLoading();
  trackWork();
  installClock();
  keepDrawings();
  if (config.mode === "export") watchForReveals();
  // The view is zoomed, and a canvas should be drawn with as many pixels as it will get.
  if (config.scale > devicePixelRatio) define(window, "devicePixelRatio", config.scale);
  const keepScheme = config.scheme && imposeScheme(config.scheme);
  return {
    async settle(): Promise<void> {
      await settle();
      arrangeExtras();
      keepScheme?.();
      if (config.mode === "export") await fastForward();
    },
    fastForward,
    openCurtain,
    examine,
    examineNarrow,
    // A part was marked once it had been drawn, and a chart may add its labels last.
    async locate(anchors: Anchor[]) {
      if (config.mode === "check") await fastForward();
      return locate(anchors);
    },
    paper,
    unroll,
    slice,
    words,
  };
}
