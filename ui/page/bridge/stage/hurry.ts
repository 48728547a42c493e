// Passes the page's time faster than real time, where nothing but the page itself could tell.
import { intercept } from "../../shared/intercept";
import { config } from "../config";
import { runFrame, wantsFrame } from "./page-frames";
import { nextTimer, pageNow, skipTime } from "./page-time";
import { messagesSent } from "./pending-work";
import { yieldToTasks } from "./tasks";
import { nextFrame, nextPacedFrame, nextTask, pause } from "./waiting";

export const FRAME_MS = 16;

let hasWorkers = false;
let hasLayoutObservers = false;
let messagesSeen = 0;

export function watchRealTimeUse(): void {
  intercept(window, "Worker", (proceed) => ((hasWorkers = true), proceed()));
  for (const { prototype } of [ResizeObserver, IntersectionObserver])
    intercept(prototype, "observe", (proceed) => ((hasLayoutObservers = true), proceed()));
}

/** Only a real frame tells a page's observers of sizes and intersections. */
export const observesLayout = (): boolean => hasLayoutObservers;

/** Frames, workers, media and hosts keep real time, and a page's timer may count on them. */
export const canHurry = (): boolean =>
  top === window &&
  !config.driven &&
  !hasWorkers &&
  config.granted.length === 0 &&
  !document.querySelector("iframe, audio, video");

/** A message through a channel is slow, so one is waited for only if the page has sent any. */
function letMessagesArrive(): Promise<void> {
  const hasSent = messagesSeen !== messagesSent();
  messagesSeen = messagesSent();
  return hasSent ? nextTask() : yieldToTasks();
}

/** Lets the time of one frame pass, and runs the page's part of that frame. */
export async function passFrame(): Promise<void> {
  if (canHurry()) skipTime(FRAME_MS);
  else await nextPacedFrame();
  await runFrame();
  if (nextTimer({ withIntervals: true }) <= pageNow()) await pause(0);
  await letMessagesArrive();
}

/** Moves CSS animations ahead, and lets the page hear of those that end. */
async function moveAnimations(ms: number): Promise<void> {
  const isRunning = ({ playState, timeline }: Animation) =>
    playState === "running" && timeline === document.timeline;
  const running = document.getAnimations().filter(isRunning);
  for (const each of running) each.currentTime = Number(each.currentTime) + ms * each.playbackRate;
  if (!running.every(isRunning)) await nextFrame();
}

/** Skips to the page's next timer or animation frame, and runs it. */
export async function skipToNextCallback(): Promise<void> {
  const gap = () => Math.max(nextTimer({ withIntervals: true }) - pageNow(), 0);
  if (wantsFrame() && gap() > FRAME_MS) {
    await moveAnimations(FRAME_MS);
    return passFrame();
  }
  const due = pageNow() + gap();
  await moveAnimations(gap());
  // The end of an animation may have set or cleared a timer.
  skipTime(Math.max(Math.min(gap(), due - pageNow()), 0));
  await pause(0);
  await letMessagesArrive();
}
