// The page may replace these functions, and the bridge wraps them, so they are saved before either.
export const { Element, URL } = window;
export const fetch = window.fetch.bind(window);
export const setTimeout = window.setTimeout.bind(window);
export const requestAnimationFrame = window.requestAnimationFrame.bind(window);
export const now = performance.now.bind(performance);

const { addEventListener } = EventTarget.prototype;

/** Listens ahead of the page's handlers, which can then neither cancel nor hide the event. */
export function listen<E extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
  { passive = true } = {},
): void {
  addEventListener.call(target, type, listener as EventListener, { capture: true, passive });
}
