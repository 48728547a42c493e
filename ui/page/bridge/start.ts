import { standaloneHost, isInteractive } from "./standalone-host";
import { exposeApi, type VitrineApi } from "./internal-api";
import { measureBlankSvgText } from "./blank-svg-text";
import { installSlides } from "./slides";
import { installCalls } from "./calls";
import { installClipboard } from "./clipboard";
import { installComparison } from "./compare";
import { config, isOnStage } from "./config";
import { installDialogs } from "./dialogs";
import { fail, report, watchFaults } from "./faults";
import { recordSteps } from "./faults/recent-steps";
import { watchFrames } from "./frame-faults";
import { installFind } from "./find";
import { installFocus } from "./focus";
import { installHistory } from "./history";
import { connect } from "./holder";
import { installImages } from "./images";
import { installInnerFrames } from "./inner-frames";
import { redirectLibraries } from "./libraries";
import { installFreezing, rebuildFrozenPage } from "./frozen-page";
import { installLinks } from "./links";
import { installAppHost } from "./mcp-app";
import { installMedia } from "./media";
import { installMessagesApi } from "./messages-api";
import { installPageApi } from "./page-api";
import { replaceOriginBoundApis, removeWebRtc } from "./opaque-origin";
import { rememberBlobs, requestSync } from "./own-files";
import { prepared } from "./prepared";
import { installReview } from "./review";
import { servedHost } from "./served-host";
import { passOnShortcuts } from "./shortcuts";
import { holdStage } from "./stage/pending-work";
import { yieldIfDue } from "./stage/progress";
import { installStorage } from "./storage";
import { entries, write } from "./storage/saved-state";
import { installTheme } from "./theme";
import { delayReveal, reportViewport } from "./viewport";
import { installWorkers } from "./workers";

/** Installs the bridge. The stage's part is passed in, so that a window need not load it. */
export function startBridge(installStage?: () => VitrineApi["stage"]): void {
  document.currentScript?.remove();
  // The frame handler's import map follows this script, and has done its work once it is parsed.
  document.addEventListener("readystatechange", () =>
    document.querySelector("script[type=importmap][data-vitrine]")?.remove(),
  );
  if (!standaloneHost) watchFaults();
  if (config.mode === "live")
    recordSteps(
      () => requestSync(new URL("/.vitrine/page/recorder.js", location.href).href).responseText,
    );
  watchFrames();
  rebuildFrozenPage();

  removeWebRtc();
  connect();
  installAppHost();
  rememberBlobs();
  installStorage();
  installSlides();
  // A stand-alone file leaves these to the browser or to its own runtime.
  if (!standaloneHost) {
    installDialogs();
    installClipboard();
    installLinks();
    installMedia();
    passOnShortcuts();
    installFocus();
  }
  if (!standaloneHost && !servedHost) {
    installHistory();
    installWorkers();
  }
  if (!standaloneHost || top !== window) installInnerFrames();
  installImages();
  measureBlankSvgText();
  replaceOriginBoundApis();
  installTheme();
  installCalls();
  installPageApi();
  reportViewport();
  if (config.mode === "still") installComparison();
  else installReview();
  installFind();
  installFreezing();

  if (!standaloneHost) redirectLibraries();
  exposeApi({
    mode: config.mode,
    isInteractive,
    report,
    fail,
    hold: isOnStage ? holdStage : delayReveal,
    breathe: yieldIfDue,
    reading: {
      get: (key) => (key === "theme" && config.scheme) || entries("reader").get(key),
      set: (key, value) => write("reader", key, value),
    },
    prepared,
    stage: installStage?.(),
  });
  installMessagesApi();
}
