import { config } from "../config";
import { examine, examineNarrow } from "./examine";
import { fastForward, installClock, keepDrawings } from "./motion";
import { paper } from "./paper";
import { watchForReveals } from "./reveal";
import { settle, watchLoading } from "./settle";
import { slice, unroll } from "./unroll";
import { holdStage, trackWork } from "./work";

/** Keeps the stage from settling until `work` ends. It does nothing for a live page. */
export function hold(work: Promise<unknown>): void {
  if (config.mode !== "live") holdStage(work);
}

/** What the app calls to check or export the page. */
export function installStage() {
  watchLoading();
  trackWork();
  installClock();
  keepDrawings();
  if (config.mode === "export") watchForReveals();
  return {
    async settle(): Promise<void> {
      await settle();
      if (config.mode === "export") await fastForward();
    },
    pose: fastForward,
    examine,
    examineNarrow,
    paper,
    unroll,
    slice,
  };
}
