// Lets the stage run the page's animation frames without waiting for the screen. An animation whose
// frames are heavy runs only then, since each step of a check or an export would wait behind one.
import { intercept, interceptProperty } from "../../shared/intercept";
import { takeLastThrown } from "../faults/guard";
import { now } from "../faults/native-functions";
import { clockLead } from "./page-time";
import { yieldToTasks } from "./tasks";
import { finishWebGlDrawing } from "./webgl";

const HEAVY_MS = 30;

const cancelFrame = window.cancelAnimationFrame.bind(window);
const waiting = new Map<number, { callback: FrameRequestCallback; isParked: boolean }>();
let lastId = 0;
let lastTime = 0;
let isCanvasCleared = false;

function run(id: number, time: number): void {
  const frame = waiting.get(id);
  if (!frame) return;
  waiting.delete(id);
  const [began, newest] = [now(), lastId];
  try {
    frame.callback((lastTime = Math.max(time, lastTime)));
  } finally {
    if (lastId > newest) finishWebGlDrawing();
    if (now() - began > HEAVY_MS) park(newest);
  }
}

/** Holds back the frames that have been asked for after the one with this id. */
function park(newest: number): void {
  isCanvasCleared = false;
  for (const [id, frame] of waiting) {
    if (id <= newest) continue;
    cancelFrame(id);
    frame.isParked = true;
  }
}

/** Call this before the bridge starts, so that its guards wrap the page's callbacks. */
export function installPageFrames(): void {
  intercept(window, "requestAnimationFrame", (proceed, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return proceed();
    args[0] = (time: number) => run(id, time + clockLead());
    const id: number = (lastId = proceed());
    waiting.set(id, { callback, isParked: false });
    return id;
  });
  intercept(window, "cancelAnimationFrame", (proceed, [id]) => (waiting.delete(id), proceed()));
  for (const side of ["width", "height"]) {
    const set = (length: unknown) => ((isCanvasCleared = true), length);
    interceptProperty(HTMLCanvasElement.prototype, side, { set });
  }
}

export const wantsFrame = (): boolean => waiting.size > 0;
export const hasHeavyFrames = (): boolean => [...waiting.values()].some((each) => each.isParked);

/** Runs the callbacks that wait for the next animation frame. */
export async function runFrame(): Promise<void> {
  const time = now() + clockLead();
  for (const id of [...waiting.keys()]) {
    cancelFrame(id);
    try {
      run(id, time);
    } catch (error) {
      takeLastThrown();
      reportError(error);
    }
    await yieldToTasks();
  }
}

/** Resizing a canvas clears it, so an animation that is held back has to draw it again. */
export async function redrawCanvases(): Promise<void> {
  if (isCanvasCleared && hasHeavyFrames()) await runFrame();
}
