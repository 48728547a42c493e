// The page's origin is opaque, so WebKit masks an exception from any callback as "Script error.",
// even when its script was loaded with CORS. A guard sees the exception on its way out.
import { inAftermath, setAftermath } from "./aftermath";
import { isFromUnreachableHost } from "./hosts";

type Callback = (this: unknown, ...args: unknown[]) => unknown;

const guards = new WeakMap<object, Callback>();
const guarded = new WeakMap<object, object>();
let escaping: { error: unknown } | undefined;
let depth = 0;

/** The exception that has just left a guard, once. */
export function takeEscaping(): { error: unknown } | undefined {
  const taken = escaping;
  escaping = undefined;
  return taken;
}

function run(callback: Callback, self: unknown, args: unknown[], aftermath?: boolean): unknown {
  if (depth === 0 && aftermath !== undefined) setAftermath(aftermath);
  depth++;
  try {
    return callback.apply(self, args);
  } catch (error) {
    escaping = { error };
    throw error;
  } finally {
    depth--;
  }
}

/** For a callback that runs later because of the code that is running now: a timer, a frame. */
export function guardScheduled(callback: unknown): unknown {
  if (typeof callback !== "function") return callback;
  const aftermath = inAftermath();
  return function (this: unknown, ...args: unknown[]) {
    return run(callback as Callback, this, args, aftermath);
  };
}

/** For a listener or an observer. Each has one guard, so that it can be removed again. */
export function guardListener(listener: unknown): unknown {
  if (Object(listener) !== listener || guarded.has(listener as object)) return listener;
  const key = listener as Callback | { handleEvent?: Callback };
  let guard = guards.get(key);
  if (!guard) {
    const callback: Callback =
      typeof key === "function" ? key : (...args) => key.handleEvent?.(...args);
    guard = function (...args) {
      const [event] = args;
      const aftermath = event instanceof Event && isFromUnreachableHost(event);
      return run(callback, this, args, aftermath || undefined);
    };
    guards.set(key, guard);
    guarded.set(guard, key);
  }
  return guard;
}

export const guardOf = (listener: unknown): unknown => guards.get(listener as object) ?? listener;
export const unguard = (guard: unknown): unknown => guarded.get(guard as object) ?? guard;
