// Lets the engine run its waiting tasks. A message to the window is used, since one through a
// channel goes by way of another process and takes many times as long.
import { listen } from "../faults/native-functions";

const MARK = "vitrine:task";
const post = window.postMessage.bind(window);
const waiting: Array<() => void> = [];

function receive(event: MessageEvent): void {
  if (event.data !== MARK || event.source !== window) return;
  event.stopImmediatePropagation();
  waiting.shift()?.();
}

export const yieldToTasks = () =>
  new Promise<void>((resolve) => {
    // A listener is added only once, but `document.open()` may have dropped it.
    listen(window, "message", receive);
    waiting.push(resolve);
    post(MARK, "*");
  });

// This comes before any listener of the page's, which must not hear these messages.
listen(window, "message", receive);
