// Connects the bridge to ui/page/frozen-page. Most pages are never exported from their window, so
// that code is loaded on first use.
import type { FreezeRequest } from "../../../protocol/frozen-page";
import type * as Freezer from "../../frozen-page/main";
import { JSON_ATTRIBUTE } from "../../frozen-page/format";
import type { PageRecords } from "../../frozen-page/page-records";
import { config } from "../config";
import { fail } from "../faults";
import { hasHolder, onHolder } from "../holder";
import { requestSync } from "../own-files";
import { servedHost } from "../served-host";
import { holdStage as hold } from "../stage/pending-work";
import { startRecording } from "./recording";
import { keepLastFrame } from "./webgl";

let loaded: typeof Freezer | undefined;
let records: PageRecords | undefined;
let printed: Promise<string | null> | undefined;

function load(): typeof Freezer {
  const address = new URL("/.vitrine/page/likeness.js", location.href).href;
  return (loaded ??= new Function(`${requestSync(address).responseText};return frozenPage`)());
}

/**
 * A failure returns null and is not reported: it is not the page's fault, and the holder can export
 * without a frozen page.
 */
async function tryFreeze(options: Parameters<typeof Freezer.capture>[1]): Promise<string | null> {
  try {
    const html = records ? await load().capture(records, options) : null;
    if (!html || !servedHost) return html;
    return servedHost.withVirtualAddresses(html).replaceAll(`${location.origin}/`, "/");
  } catch {
    return null;
  }
}

/**
 * Freezes the page at once. A browser prints before `print()` returns, so pages undo their
 * preparations on the next line.
 */
export function freezeForPrint(): void {
  if (records) printed = tryFreeze({ forPaper: true, atOnce: true });
}

/** Rebuilds a frozen page on the stage. Call this before anything else waits for the document. */
export function rebuildFrozenPage(): void {
  if (!config.frozen) return;
  addEventListener("DOMContentLoaded", () => {
    const json = document.querySelector(`script[${JSON_ATTRIBUTE}]`)?.textContent;
    if (json) hold(load().rebuild(json).catch(fail));
  });
}

/**
 * Lets the holder ask for a frozen page. Call this after the bridge has added its own listeners.
 */
export function installFreezing(): void {
  if (config.mode !== "live" || !hasHolder) return;
  records = startRecording();
  keepLastFrame();
  onHolder("likeness", async (request: FreezeRequest) => {
    if (request.for === "part") return { html: await tryFreeze({ inViewOnly: true }) };
    const kept = request.for === "print" ? printed : undefined;
    if (kept) printed = undefined;
    return { html: await (kept ?? tryFreeze({ forPaper: request.for !== "png" })) };
  });
}
