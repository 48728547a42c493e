// Takes the app's orders in a driven showing, and says what came of each.
import type { Observation, Order, Report, Step } from "../../protocol/wire";
import { config } from "../bridge/config";
import { listen, now } from "../bridge/faults/native-functions";
import { reportsSoFar } from "../bridge/faults/reports";
import { isWaitingForCall } from "../bridge/faults/unanswered-calls";
import { isBlank } from "../bridge/stage/blank";
import { countElements } from "../bridge/stage/elements";
import { whenLoaded } from "../bridge/stage/settle";
import { pause } from "../bridge/stage/waiting";
import { flush } from "../bridge/storage/saved-state";
import { survey } from "./actions";
import { runAhead } from "./run-ahead";
import { perform } from "./steps";
import { StepFailure } from "./targets";
import { FRAME_MS, hasTimers, setCause, setFramePace, virtualNow } from "./virtual-time";
import { addWork, changesMade, skipPainting, WORK, workDone } from "./work";

const FIRST_FRAMES_MS = 4 * FRAME_MS;
/** Outside a tryout, a step's target or expectation gets this many more chances, this far apart. */
const RETRIES = 5;
const RETRY_MS = 200;
/** A page may be blank for this long between two screens. */
const BLANK_MS = 3000;
/** A page that has begun to leave is still here after this long only if it has changed its mind. */
const LEAVING_MS = 1000;
const EXPLORING_PACE = { workPerMs: 4, longestFrame: 500 };

const UNANSWERED =
  " (it has called a model or a tool, which never answers here, so no step can depend on the answer)";

const told = new Set<Report>();
let steps = 0;
let onLeaving = (): void => {};
let settling: Promise<void> | undefined;

export const watchLeaving = (): void => listen(window, "beforeunload", () => onLeaving());
/** Waits for another document to take the place of the one from this load. */
export const leave = (load: number): Promise<void> => pause(load === config.load ? LEAVING_MS : 0);
export const settle = (): Promise<void> =>
  (settling ??= whenLoaded().then(() => runAhead(FIRST_FRAMES_MS)));

const untold = (): Report[] => reportsSoFar().filter((report) => !told.has(report));
const hasThrown = (): boolean =>
  untold().some((report) => report.type === "problem" && report.kind === "runtime");

/** Runs time ahead until a throw. Returns false if the order's limits ended the wait early. */
async function wait(ms: number, { exploring, follows_all, work_limit, time_limit }: Order) {
  const [mostWork, deadline] = [workDone() + work_limit, now() + time_limit];
  const isSpent = () => now() > deadline || (exploring && workDone() > mostWork);
  const isIdle = () => exploring && !hasTimers(follows_all ? undefined : steps);
  const end = virtualNow() + ms;
  await runAhead(ms, () => hasThrown() || isIdle() || isSpent());
  return virtualNow() >= end || hasThrown() || isIdle();
}

async function attempt(
  step: Exclude<Step, { wait: number }>,
  retries: number,
): Promise<string | null> {
  for (; ; retries--) {
    setCause(++steps);
    try {
      await perform(step);
      return null;
    } catch (failure) {
      if (!(failure instanceof StepFailure)) throw failure;
      if (retries === 0 || hasThrown())
        return failure.message + (isWaitingForCall() ? UNANSWERED : "");
      await runAhead(RETRY_MS);
    }
  }
}

async function staysBlank(): Promise<boolean> {
  const looksBlank = () => !isWaitingForCall() && isBlank();
  if (looksBlank() && !hasThrown()) await runAhead(BLANK_MS, () => !looksBlank());
  return looksBlank();
}

async function carryOut(order: Order): Promise<Partial<Observation>> {
  const { step, exploring } = order;
  await settle();
  skipPainting(exploring);
  if (exploring) setFramePace(EXPLORING_PACE);
  if (!step) return { blank: await staysBlank() };
  const began = virtualNow();
  const outcome =
    "wait" in step
      ? { cut_short: !(await wait(step.wait, order)), waited: Math.ceil(virtualNow() - began) }
      : { failure: await attempt(step, exploring ? 0 : RETRIES) };
  addWork(WORK.step + WORK.element * countElements());
  return { ...outcome, blank: await staysBlank() };
}

export async function drive(order: Order): Promise<Observation> {
  const [work, changes] = [workDone(), changesMade()];
  // The answer must be on its way before another document takes this one's place.
  const leaving = new Promise<Partial<Observation>>((resolve) => {
    onLeaving = () => resolve({ leaving: true });
  });
  const outcome = await Promise.race([leaving, carryOut(order)]);
  if (outcome.leaving) void flush();
  const changed = changesMade() !== changes;
  const isAsBefore =
    outcome.leaving || outcome.failure || (outcome.waited !== undefined && !changed);
  const reports = untold();
  for (const report of reports) told.add(report);
  return {
    ...{
      load: config.load,
      leaving: false,
      failure: null,
      blank: false,
      waited: 0,
      cut_short: false,
    },
    ...(order.exploring && !isAsBefore
      ? survey()
      : { actions: null, unlisted: 0, takes_keys: false }),
    reports,
    changed,
    set_timers: hasTimers(steps),
    has_timers: hasTimers(),
    work: workDone() - work,
    ...outcome,
  };
}
