// Builds the bridge for a check or an export.
import { startBridge } from "../start";
import { installStage } from ".";
import { installPageFrames } from "./page-frames";
import { installPageTime } from "./page-time";

installPageTime();
installPageFrames();
startBridge(installStage);
