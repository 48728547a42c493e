// Gives the page a clock and timers that the stage can hurry. Time runs as usual, but the stage may
// skip a stretch in which the page would only wait. Its timers then run as often as they would have,
// and in the same order.
import { intercept } from "../../shared/intercept";
import { define } from "../../shared/properties";
import { now, setTimeout } from "../faults/native-functions";

type Callback = (...args: unknown[]) => unknown;
/** The engine's id changes each time that a timer is set again, while the page's stays. */
type Timer = { due: number; repeats: boolean; engineId: number; fire: () => void };

const clearTimeout = window.clearTimeout.bind(window);

const timers = new Map<number, Timer>();
/** The page's timers are this far ahead of real time. */
let skipped = 0;
/** What it reads as the time is ahead by this much more. */
let pushed = 0;
let onTimerEnd = (): void => {};

/** Gives the time by which the page's timers run. */
export const pageNow = (): number => now() + skipped;

/** Gives how far ahead of real time the page's clock is. */
export const clockLead = (): number => skipped + pushed;

function arm(timer: Timer, time = pageNow()): void {
  clearTimeout(timer.engineId);
  timer.engineId = setTimeout(timer.fire, Math.ceil(timer.due - time));
}

function setTimer(callback: Callback, delay: number, repeats: boolean, args: unknown[]): number {
  const fire = (): void => {
    if (repeats) {
      timer.due = Math.max(timer.due + delay, pageNow());
      arm(timer);
    } else endTimer(id);
    callback.apply(window, args);
  };
  const id = setTimeout(fire, delay);
  const timer: Timer = { due: pageNow() + delay, repeats, engineId: id, fire };
  timers.set(id, timer);
  return id;
}

function endTimer(id: number): void {
  clearTimeout(timers.get(id)?.engineId ?? id);
  if (timers.delete(id)) onTimerEnd();
}

function replaceTimers(): void {
  for (const name of ["setTimeout", "setInterval"]) {
    intercept(window, name, (proceed, [callback, delay, ...args]) =>
      typeof callback === "function"
        ? setTimer(callback, Math.max(0, delay | 0), name === "setInterval", args)
        : proceed(),
    );
  }
  for (const name of ["clearTimeout", "clearInterval"])
    intercept(window, name, (_, [id]) => endTimer(id | 0));
}

function replaceClock(): void {
  intercept(Performance.prototype, "now", (proceed) => proceed() + clockLead());
  intercept(Date, "now", (proceed) => proceed() + Math.round(clockLead()));
  const { now: readDate, prototype } = Date;
  intercept(window, "Date", (proceed, args) => {
    if (args.length === 0) args.push(readDate());
    return proceed();
  });
  define(prototype, "constructor", window.Date);
}

/** Call this before the bridge starts, so that its guards wrap the page's callbacks. */
export function installPageTime(): void {
  replaceTimers();
  replaceClock();
}

/** Gives the time at which the first timer is due, or infinity. */
export function nextTimer({ withIntervals } = { withIntervals: false }): number {
  let first = Infinity;
  for (const { due, repeats } of timers.values())
    if (withIntervals || !repeats) first = Math.min(first, due);
  return first;
}

/** Calls `listener` whenever a timer has been cleared, or is about to run for the last time. */
export const watchTimers = (listener: () => void): void => void (onTimerEnd = listener);

/** Moves the page's time ahead. A timer that becomes due runs in a task of its own, as ever. */
export function skipTime(ms: number): void {
  skipped += ms;
  const time = pageNow();
  for (const timer of [...timers.values()].sort((a, b) => a.due - b.due)) arm(timer, time);
}

/** Moves ahead only what the page reads as the time, which ends its animations but runs no timer. */
export const pushClock = (ms: number): void => void (pushed += ms);
