// Collects the faults of the page's own frames. A frame that shows one of the page's files has a
// bridge of its own, and one that is filled from `srcdoc` is given a script that watches it.
import { intercept, interceptProperty } from "../shared/intercept";
import { config } from "./config";
import { listen } from "./faults/native-functions";
import { FRAME_MESSAGE, report } from "./faults/reports";
import { servedHost } from "./served-host";
import { holdStage as hold } from "./stage/pending-work";
import { pause } from "./stage/waiting";

const RUNS_CODE = /<script|\son[a-z]+\s*=/i;
/** A check waits this long at most for a frame's first second to pass. */
const FRAME_MS = 3000;

const settling = new Map<unknown, () => void>();

function receive(event: MessageEvent): void {
  const message = event.isTrusted ? event.data?.[FRAME_MESSAGE] : undefined;
  if (!message) return;
  event.stopImmediatePropagation();
  if (message === "loading") {
    const settled = new Promise<void>((resolve) => settling.set(event.source, resolve));
    hold(Promise.race([settled, pause(FRAME_MS)]));
  } else if (message === "settled") settling.get(event.source)?.();
  else if (
    message.type === "problem" &&
    message.kind === "runtime" &&
    Array.isArray(message.frames)
  )
    report({ ...message, message: `${message.message} (inside a frame)`, in_frame: true });
}

function watchSrcdocs(): void {
  const own = new URL("/.vitrine/page/frame.js", location.href);
  // A frame has an origin of its own, and cannot load the blobs that a served page's files are in.
  const address = servedHost ? servedHost.served + own.pathname.slice(1) : own;
  const watcher = `<script src="${address}" crossorigin data-mode="${config.mode}"></script>`;
  const watched = (markup: unknown) =>
    RUNS_CODE.test(String(markup)) && !String(markup).startsWith(watcher)
      ? watcher + markup
      : markup;
  const asWritten = (markup: string | null) => markup?.replace(watcher, "") ?? null;
  interceptProperty(HTMLIFrameElement.prototype, "srcdoc", { set: watched, get: asWritten });
  const { getAttribute } = Element.prototype;
  // The method is replaced for frames alone, since pages call it on other elements all the time.
  HTMLIFrameElement.prototype.getAttribute = getAttribute;
  intercept(HTMLIFrameElement.prototype, "getAttribute", (proceed) => asWritten(proceed()));
  const frames = document.getElementsByTagName("iframe");
  // Listing the frames goes through the whole document, while the engine knows their number.
  const countFrames = Object.getOwnPropertyDescriptor(window, "length")!.get!.bind(window);
  // This runs before a frame has begun to load, so its scripts still run only once.
  new MutationObserver(() => {
    if (countFrames() === 0) return;
    for (const frame of frames) {
      const markup = getAttribute.call(frame, "srcdoc");
      if (markup && watched(markup) !== markup) frame.setAttribute("srcdoc", watcher + markup);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["srcdoc"] });
}

export function watchFrames(): void {
  if (config.mode !== "check" && config.mode !== "live") return;
  listen(window, "message", receive);
  watchSrcdocs();
}

/** Keeps the check of the page around this frame waiting until the frame has settled. */
export function tellParentWhenSettled(settle: () => Promise<void>): void {
  if (config.mode !== "check" || top === window) return;
  const tell = (news: string) => parent.postMessage({ [FRAME_MESSAGE]: news }, "*");
  tell("loading");
  // The rest of the bridge is installed after this.
  queueMicrotask(() => void settle().then(() => tell("settled")));
}
