// A page that cannot reach a host often fails in its own words: it wraps the error, retries on a
// timer, or reads a field of the answer that never came. None of that is the page's fault. So the
// code that runs because of such a failure, and whatever that code schedules, is its "aftermath".
import { setTimeout } from "./originals";

/**
 * Unhandled rejections are announced later, in the order in which they happened. A boundary is a
 * rejection of our own, which marks in that order where an aftermath starts or ends.
 */
class Boundary {
  constructor(readonly starts: boolean) {}
}

let running = false;
let announcing = false;

export const inAftermath = (): boolean => running;

/** Called as a task starts. An aftermath covers the task's microtasks too. */
export function setAftermath(starts: boolean): void {
  if (starts === running) return;
  running = starts;
  void Promise.reject(new Boundary(starts));
  if (starts) setTimeout(() => setAftermath(false));
}

/** Takes each announced rejection in turn, and says whose it is. */
export function originOfRejection(reason: unknown): "boundary" | "aftermath" | "page" {
  if (!(reason instanceof Boundary)) return announcing ? "aftermath" : "page";
  announcing = reason.starts;
  return "boundary";
}
