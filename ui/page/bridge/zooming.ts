// Passes a pinch or Ctrl+wheel on to the holder, unless the page has a use of its own for it.
import { wheelFactor } from "../../app/frame/wheel";
import { isHeld, notify } from "./holder";

type Pinch = Event & { scale?: number };

/** Hears an event after the page's own listeners, if they have left it alone. */
function whenUnclaimed<Heard extends Event>(type: string, act: (event: Heard) => boolean): void {
  const last = (event: Event): void => {
    if (event.isTrusted && !event.defaultPrevented && act(event as Heard)) event.preventDefault();
  };
  const goLast = (): void => {
    removeEventListener(type, last);
    addEventListener(type, last, { passive: false });
  };
  addEventListener(type, goLast, { capture: true, passive: false });
}

export function reportZooming(): void {
  if (!isHeld) return;
  whenUnclaimed("wheel", (event: WheelEvent) => {
    if (event.ctrlKey) notify("zoom", { factor: wheelFactor(event) });
    return event.ctrlKey;
  });
  let reached = 1;
  addEventListener("gesturestart", () => (reached = 1), true);
  whenUnclaimed("gesturechange", ({ scale = 1 }: Pinch) => {
    notify("zoom", { factor: scale / reached });
    reached = scale;
    return true;
  });
}
