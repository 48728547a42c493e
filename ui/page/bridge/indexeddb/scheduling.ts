// Takes the place of fake-indexeddb's scheduler, whose timers would cost 4 ms a request.

/** A request that another connection blocks polls without end. Past this it polls gently. */
const RESTLESS_TASKS = 200_000;
const GENTLE_MS = 4;

const tasks: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
let streak = 0;
let announce: (work: Promise<void>) => void = () => {};
let rest = (): void => {};

/** Hears of each run of tasks as it begins, with a promise of its end. */
export function whileBusy(listener: typeof announce): void {
  announce = listener;
}

export function queueTask(task: () => void): void {
  if (streak++ === 0) announce(new Promise((resolve) => (rest = resolve)));
  tasks.push(task);
  if (streak < RESTLESS_TASKS) return port2.postMessage(null);
  rest();
  setTimeout(() => port2.postMessage(null), GENTLE_MS);
}

port1.onmessage = () => {
  try {
    tasks.shift()?.();
  } finally {
    if (tasks.length === 0) {
      streak = 0;
      rest();
    }
  }
};
