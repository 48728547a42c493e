import { fetch, listen, now } from "../faults/originals";
import { nextFrame, nextTask, pause } from "./waiting";
import { isBusy, isHeld, messagesSent, progress } from "./work";

/** The contract's second, and a little for a timer that a load handler sets for exactly that. */
const HORIZON_MS = 1000 + 50;
/** For a page's own work, once it has loaded. */
const PATIENCE_MS = 3000;
/** For loading, and for held work, which may have libraries to fetch or diagrams to draw. */
const LONG_PATIENCE_MS = 10_000;

let loading: Promise<number>;

export function watchLoading(): void {
  loading = new Promise((resolve) =>
    listen(window, "load", () => void nextTask().then(() => resolve(now()))),
  );
}

/** Waits for the page's requests to be answered, and counts them. `import()` shows only here. */
const countRequests = (): Promise<string> =>
  fetch("/.vitrine/quiet").then(
    (response) => response.text(),
    () => "",
  );

async function drainMessages(deadline: number): Promise<void> {
  let sent;
  do {
    sent = messagesSent();
    await nextTask();
  } while (sent !== messagesSent() && now() < deadline);
}

/** Waits until nothing is pending that started, or is due, by `horizon`. */
export async function quiet(horizon: number): Promise<void> {
  const started = now();
  const timeLeft = () => started + (isHeld() ? LONG_PATIENCE_MS : PATIENCE_MS) - now();
  const isPending = () => isHeld() || isBusy(horizon);
  let requests = await Promise.race([countRequests(), pause(LONG_PATIENCE_MS)]);

  while (timeLeft() > 0) {
    if (isPending()) {
      await Promise.race([progress(), pause(timeLeft())]);
      continue;
    }
    await nextFrame();
    await drainMessages(horizon);
    const before = requests;
    const answered = document.fonts.ready.then(countRequests);
    requests = await Promise.race([answered, pause(timeLeft())]);
    // Past the horizon, new requests are polling.
    if (!isPending() && (requests === before || now() > horizon)) return;
  }
}

/** When the page's first second ends. */
export let horizon = 0;

export async function settle(): Promise<void> {
  // document.open() drops the listener, and window.stop() the event.
  const stalled = async () => {
    const deadline = now() + LONG_PATIENCE_MS;
    do await pause(100);
    while (document.readyState !== "complete" && now() < deadline);
    return now();
  };
  horizon = (await Promise.race([loading, stalled()])) + HORIZON_MS;
  await quiet(horizon);
}
