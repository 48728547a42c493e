import { listen, requestAnimationFrame, setTimeout } from "../faults/native-functions";
import { askForEarlyFrame } from "./early-frame";

/** A frame that takes longer is not coming: the view is hidden, or the page is too heavy. */
const SLOWEST_FRAME_MS = 250;

const channel = new MessageChannel();
const postMessage = channel.port2.postMessage.bind(channel.port2);
const waiting: Array<() => void> = [];
listen(channel.port1, "message", () => waiting.shift()?.());
channel.port1.start();

export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Resolves after the messages that are queued now. Unlike a timer, it is never throttled. */
export const nextTask = () =>
  new Promise<void>((resolve) => {
    waiting.push(resolve);
    postMessage(null);
  });

/** Resolves once a frame's callbacks, and then its resize and intersection observers, have run. */
export async function nextPacedFrame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(SLOWEST_FRAME_MS)]);
  await nextTask();
}

/** Does the same, where only the frame's work is wanted, and not the time that it lets pass. */
export function nextFrame(): Promise<void> {
  askForEarlyFrame();
  return nextPacedFrame();
}
