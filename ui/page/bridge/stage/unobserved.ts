// Lets the stage change a page without the page's mutation observers hearing of it.
import { intercept } from "../../shared/intercept";

const observers = new Set<MutationObserver>();

export function recordMutationObservers(): void {
  intercept(MutationObserver.prototype, "observe", (proceed, _, observer) => {
    proceed();
    observers.add(observer);
  });
}

/** Call this at the start of a task, when no observer has any of the page's own changes to hear of. */
export function changeUnobserved(change: () => void): void {
  change();
  for (const observer of observers) observer.takeRecords();
}
