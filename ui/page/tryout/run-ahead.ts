// Runs the page's virtual time ahead, and waits for the real work that this sets off.
import { now } from "../bridge/faults/native-functions";
import { abandonJobs, hasHeldWork, isBusy } from "../bridge/stage/pending-work";
import { messagesSent, someWorkEnds } from "../bridge/stage/pending-work";
import { advance } from "../bridge/stage/progress";
import { countRequests } from "../bridge/stage/settle";
import { nextFrame, nextTask, pause } from "../bridge/stage/waiting";
import { intercept } from "../shared/intercept";
import { yieldToTasks } from "../bridge/stage/tasks";
import { FRAME_MS, moveClockTo, runNext, virtualNow } from "./virtual-time";
import { addWork, changesMade, WORK } from "./work";

/** A request or a worker that has not answered after this long is no longer waited for. */
const JOB_MS = 2000;
/** Held work is Vitrine's own, such as drawing a diagram. */
const HELD_MS = 10_000;
const POLL_MS = 5;
/** A page may send itself messages without end. */
const MOST_MESSAGES = 50;
/** The page answers the app's pings, and announces rejections, only between tasks. */
const TIMERS_PER_TASK = 40;
const MS_PER_TASK = 500;
/** A chain of promises this long runs out between two timers. */
const PROMISE_DEPTH = 12;
/** An animation this short is a transition between two states, and a person would wait it out. */
const BRIEF_MS = 1000;
const MOST_ROUNDS = 4;

const animationStarts = new WeakMap<Animation, number>();
let messagesSeen = 0;
let requestsSeen = "";
let changesDrawn = 0;
let observesLayout = false;

for (const observer of [ResizeObserver, IntersectionObserver]) {
  intercept(observer.prototype, "observe", (proceed) => {
    [observesLayout, changesDrawn] = [true, -1];
    return proceed();
  });
}

export async function runPromises(): Promise<void> {
  for (let depth = 0; depth < PROMISE_DEPTH; depth++) await undefined;
}

const hasRealWork = () => messagesSeen !== messagesSent() || isBusy(Infinity) || hasHeldWork();

async function finishRealWork(): Promise<void> {
  const started = now();
  let messages = 0;
  do {
    const sent = messagesSent() - messagesSeen;
    addWork(sent * WORK.message);
    messagesSeen += sent;
    await (sent > 0 ? nextTask() : yieldToTasks());
    if (messagesSeen !== messagesSent() && messages++ < MOST_MESSAGES) continue;
    messagesSeen = messagesSent();
    if (!hasRealWork()) break;
    await Promise.race([someWorkEnds(), pause(POLL_MS)]);
    // Held work may itself be waiting for a timer or a frame.
    if (hasHeldWork()) runNext(virtualNow() + 2 * FRAME_MS);
  } while (now() - started < (hasHeldWork() ? HELD_MS : JOB_MS));
  abandonJobs(Infinity);
  advance();
}

/** Brings CSS animations up to the virtual time. Returns whether any ended. */
function moveAnimations(began: number): boolean {
  let hasEnded = false;
  for (const animation of document.getAnimations()) {
    const { effect, timeline, playState, playbackRate } = animation;
    const end = Number(effect?.getComputedTiming().endTime);
    if (timeline !== document.timeline || playState !== "running" || !playbackRate) continue;
    if (!Number.isFinite(end)) continue;
    if (!animationStarts.has(animation)) animationStarts.set(animation, began);
    const elapsed = virtualNow() - animationStarts.get(animation)!;
    const isOver = end <= Math.max(elapsed, BRIEF_MS) || playbackRate < 0;
    if (isOver) animation.finish();
    else animation.currentTime = elapsed;
    hasEnded ||= isOver;
  }
  return hasEnded;
}

/** Lets the engine send the events that come with a real frame. Returns whether more may follow. */
async function drawFrame(began: number): Promise<boolean> {
  if (!moveAnimations(began) && (!observesLayout || changesDrawn === changesMade())) return false;
  changesDrawn = changesMade();
  await nextFrame();
  await finishRealWork();
  return changesDrawn !== changesMade();
}

/** Waits for the requests that only the app knows of, such as `import()`. Returns whether there were any. */
async function finishRequests(): Promise<boolean> {
  const before = requestsSeen;
  requestsSeen = (await Promise.race([countRequests(), pause(JOB_MS)])) ?? before;
  await finishRealWork();
  return requestsSeen !== before;
}

async function runTimers(end: number, isDone: () => boolean): Promise<void> {
  let [ran, taskBegan] = [0, virtualNow()];
  while (!isDone() && runNext(end)) {
    await runPromises();
    const isLong = ++ran % TIMERS_PER_TASK === 0 || virtualNow() - taskBegan > MS_PER_TASK;
    if (!isLong && !hasRealWork()) continue;
    await finishRealWork();
    taskBegan = virtualNow();
  }
  if (ran > 0) await finishRealWork();
  if (!isDone()) moveClockTo(end);
}

/** Runs the timers and frames of the next `ms`, or stops early once `isDone` says so. */
export async function runAhead(ms: number, isDone = () => false): Promise<void> {
  const began = virtualNow();
  await finishRealWork();
  // Real work is finished after a first few frames, so that what it sets off has time left to run.
  await runTimers(began + Math.min(ms, 3 * FRAME_MS), isDone);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const hasChanged = await drawFrame(began);
    if (!(await finishRequests()) && !hasChanged) break;
  }
  const changes = changesMade();
  await runTimers(began + ms, isDone);
  for (let round = 0; round < MOST_ROUNDS; round++) if (!(await drawFrame(began))) break;
  if (changes !== changesMade() && ms > BRIEF_MS) await finishRequests();
}
