import { intercept } from "./intercept";
import { setTimeout } from "./originals";

const NOISE = [
  /^ResizeObserver loop/,
  // Refusals that any browser gives without a gesture, a permission or a device.
  /^(NotAllowedError|OverconstrainedError|NotReadableError)\b/,
  /^\w+Error: .*(transient activation|user (gesture|activation)|not focused)/i,
  /^\w+Error: Fullscreen/i,
  /^NotFoundError: .*device/i,
  /^InvalidStateError: Failed to start the audio device/,
  // Work that the page itself called off: a fetch, a play(), an animation, a view transition.
  /^AbortError\b/,
];

/** Media that cannot play has its own report, as a resource. */
const UNPLAYABLE = /^play@\[native code\]/;

let resizing = false;

/** WebKit masks its "ResizeObserver loop" notice too. It comes straight after the observers ran. */
export const mayBeResizeLoop = (): boolean => resizing;

export function watchResizeObservers(): void {
  intercept(window, "ResizeObserver", (proceed, args) => {
    if (typeof args[0] !== "function") return proceed();
    args[0] = new Proxy(args[0], {
      apply(callback, observer, news) {
        if (!resizing) setTimeout(() => (resizing = false));
        resizing = true;
        return Reflect.apply(callback, observer, news);
      },
    });
    return proceed();
  });
}

/** Whether an error says nothing about the page, because a working page meets it too. */
export function isNoise(message: string, error: unknown): boolean {
  if (window.GeolocationPositionError && error instanceof GeolocationPositionError) return true;
  return NOISE.some((noise) => noise.test(message)) || UNPLAYABLE.test(Object(error).stack ?? "");
}
