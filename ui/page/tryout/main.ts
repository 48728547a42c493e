// Builds the bridge for a driven showing, in which the app uses the page step by step.
import { installStage } from "../bridge/stage";
import { installPageFrames } from "../bridge/stage/page-frames";
import { installPageTime } from "../bridge/stage/page-time";
import { startBridge } from "../bridge/start";
import { deckMethods } from "../deck";
import { drive, leave, settle, watchLeaving } from "./drive";
import { outline } from "./outline";
import { seedRandomness } from "./randomness";
import { runAhead } from "./run-ahead";
import { removeSideEffects } from "./side-effects";
import { installVirtualTime } from "./virtual-time";
import { countWork } from "./work";

if (top === window) {
  // These come before the bridge, so that its guards and trackers wrap them.
  installVirtualTime();
  seedRandomness();
  countWork();
  startBridge(() => installStage({ settle, drive, leave, outline, runAhead, ...deckMethods }));
  watchLeaving();
} else {
  installPageTime();
  installPageFrames();
  startBridge(installStage);
}
removeSideEffects();
