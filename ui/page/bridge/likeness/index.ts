// Most pages are never exported from their window, so the likeness is loaded when first needed.
import type { Sitting } from "../../../app/frame/likeness";
import type * as Likeness from "../../likeness/main";
import { CARRIER } from "../../likeness/tree";
import { config, isInBrowser } from "../config";
import { fail } from "../faults";
import { isHeld, onHolder } from "../holder";
import { requestNow } from "../own-files";
import { hold } from "../stage";
import { startMemory, type Memory } from "./memory";
import { keepLastFrame } from "./webgl";

let loaded: typeof Likeness | undefined;
let memory: Memory | undefined;
let printed: Promise<string | null> | undefined;

function load(): typeof Likeness {
  const address = new URL("/.vitrine/page/likeness.js", location.href).href;
  return (loaded ??= new Function(`${requestNow(address).responseText};return likeness`)());
}

/** The holder goes on without a likeness, and a failure here is not the page's fault to report. */
async function take(how: Parameters<typeof Likeness.take>[1]): Promise<string | null> {
  try {
    return memory ? await load().take(memory, how) : null;
  } catch {
    return null;
  }
}

/** A browser prints before `print()` returns, so pages undo their preparations on the next line. */
export function notePrinting(): void {
  if (memory) printed = take({ forPaper: true, atOnce: true });
}

/** Call it before anything else waits for the document, which in a frozen showing it builds. */
export function thawLikeness(): void {
  if (!config.frozen) return;
  addEventListener("DOMContentLoaded", () => {
    const json = document.querySelector(`script[${CARRIER}]`)?.textContent;
    if (json) hold(load().thaw(json).catch(fail));
  });
}

/** Call it after the bridge has added its own listeners. */
export function offerLikeness(): void {
  if (config.mode !== "live" || !isHeld || isInBrowser) return;
  memory = startMemory();
  keepLastFrame();
  onHolder("likeness", async (sitting: Sitting) => {
    const kept = sitting.for === "print" ? printed : undefined;
    if (kept) printed = undefined;
    return { html: await (kept ?? take({ forPaper: sitting.for !== "png" })) };
  });
}
