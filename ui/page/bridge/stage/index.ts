import type { Anchor } from "../../../protocol/wire";
import { config } from "../config";
import { define } from "../../shared/properties";
import { collectPrepared } from "../prepared";
import { arrangeExtras, drawPins, locate } from "../review";
import { isWaitingForCall } from "../faults/unanswered-calls";
import { tellParentWhenSettled } from "../frame-faults";
import { closeCurtain, concealVisibilityChanges, finishDrawing } from "./hide-page";
import { hidePage, openCurtain } from "./hide-page";
import { watchRealTimeUse } from "./hurry";
import { diagrams } from "./diagrams";
import { examine, examineNarrow } from "./examine";
import { fastForward, watchIntervals } from "./animations";
import { chooseStandInColours, dropStandInColours } from "./paper/stand-in-colours";
import { paper } from "./print-layout";
import { progress } from "./progress";
import { recordObservers } from "./lazy-content";
import { forceColorScheme } from "./color-scheme";
import { settle, watchLoading } from "./settle";
import { slice } from "./slices";
import { recordMutationObservers } from "./unobserved";
import { unroll } from "./unroll";
import { reportElementCount } from "./element-count";
import { searchText } from "./search-text";
import { trackWork } from "./pending-work";
import { mayBeDeck, watchTurnListeners } from "./may-be-deck";
import { correctForeignObjects } from "./foreign-objects";
import { correctViewportFonts } from "./viewport-fonts";
import { isUsable, watchUse } from "./usable";
import { preserveWebGlBuffers } from "./webgl";
import { wordBoxes } from "./word-boxes";

/** Calls an export of one of the bundles that only some exports need. */
async function bundle(name: string, method: string, ...args: unknown[]): Promise<unknown> {
  const address = new URL(`/.vitrine/page/${name}.js`, location.href).href;
  return (await import(address))[method](...args);
}

/** Says what the page offers to the parts of a check that follow its load. */
async function traits() {
  const heading = document.querySelector<HTMLElement>("h1, h2, h3, h4, h5, h6")?.innerText;
  return { usable: await isUsable(), may_be_deck: mayBeDeck(), heading };
}

/**
 * Returns `__vitrine.stage`, whose methods the app calls by name to check or export the page. A
 * driven showing has virtual time, and brings methods of its own.
 */
export function installStage(drivenMethods?: object) {
  hidePage();
  concealVisibilityChanges();
  watchLoading();
  trackWork();
  watchRealTimeUse();
  watchUse();
  watchTurnListeners();
  watchIntervals();
  preserveWebGlBuffers();
  recordObservers();
  recordMutationObservers();
  reportElementCount();
  tellParentWhenSettled(settle);
  // The view is zoomed, and a canvas should be drawn with as many pixels as it will get.
  if (config.scale > devicePixelRatio) define(window, "devicePixelRatio", config.scale);
  if (config.scale > 1) {
    correctForeignObjects();
    correctViewportFonts();
  }
  const keepScheme = config.scheme && forceColorScheme(config.scheme);
  return {
    /** This number rises whenever Vitrine's own work on the page advances. */
    get progress(): number {
      return progress();
    },
    diagrams,
    async settle(): Promise<void> {
      await settle();
      arrangeExtras();
      await keepScheme?.();
      if (config.mode === "export") await fastForward();
    },
    fastForward,
    finishDrawing,
    openCurtain,
    closeCurtain(): void {
      dropStandInColours();
      closeCurtain();
    },
    async examine(isScripted: boolean) {
      const reports = await examine();
      const [words, prepared] = [searchText(), collectPrepared()];
      return { reports, words, prepared, traits: isScripted ? await traits() : undefined };
    },
    examineNarrow,
    // A part was pinned after it had been drawn, and a chart may add its labels last.
    async locate(anchors: Anchor[]) {
      if (config.mode === "check") await fastForward();
      return locate(anchors);
    },
    paper,
    unroll,
    chooseStandInColours,
    slice,
    drawPins,
    prepared: collectPrepared,
    wordBoxes,
    traits,
    waitsForCall: isWaitingForCall,
    scrollOffset: () => [window.scrollX, window.scrollY],
    bundle,
    ...drivenMethods,
  };
}
