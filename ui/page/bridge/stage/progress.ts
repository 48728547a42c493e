// The app ends a step that makes no progress, and treats a page that does not answer as hung. So
// Vitrine's own long work counts its steps, and lets other tasks run now and then.
import { now } from "../faults/native-functions";
import { nextTask, pause } from "./waiting";

/** Work may keep the page from answering for this long. */
const LONGEST_TASK_MS = 400;

let steps = 0;
let taskStarted: number | undefined;

export const progress = (): number => steps;

export function advance(): void {
  steps++;
}

/** Counts a step of long work, and says whether other tasks have waited long enough. */
function isPauseDue(): boolean {
  advance();
  if (taskStarted !== undefined) return now() - taskStarted > LONGEST_TASK_MS;
  taskStarted = now();
  void nextTask().then(() => (taskStarted = undefined));
  return false;
}

const letTasksRun = (): Promise<void> => nextTask().then(() => pause(0));

/** Counts a step of long work, and lets other tasks run if none has for a while. */
export async function yieldIfDue(): Promise<void> {
  if (isPauseDue()) await letTasksRun();
}

/** Visits each item, and pauses for other tasks when that takes long. */
export async function pacedEach<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => void,
): Promise<void> {
  for (const item of items) {
    if (isPauseDue()) await letTasksRun();
    visit(item);
  }
}

/** Filters items, and pauses for other tasks when that takes long. */
export async function pacedFilter<Item>(
  items: Iterable<Item>,
  passes: (item: Item) => boolean,
): Promise<Item[]> {
  const passed: Item[] = [];
  await pacedEach(items, (item) => passes(item) && passed.push(item));
  return passed;
}
