import { exposeApi } from "./api";
import { config } from "./config";
import { fail, report, watchFaults } from "./faults";
import { redirectLibraries } from "./libraries";
import { hold, installStage } from "./stage";

document.currentScript?.remove();
watchFaults();
redirectLibraries();
const reading = new Map(Object.entries(config.state.reader ?? {}));
exposeApi({
  mode: config.mode,
  report,
  fail,
  hold,
  reading: { get: (key) => reading.get(key), set: (key, value) => void reading.set(key, value) },
  stage: config.mode === "live" ? undefined : installStage(),
});
