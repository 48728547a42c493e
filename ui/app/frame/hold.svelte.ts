// Keeps a following view on its version while the person is typing.
import { holdVersion } from "../platform/review";
import type { View } from "../wire";

/** Commands may overtake each other, and one pane's release must not undo the next pane's hold. */
let turns: Promise<unknown> = Promise.resolve();

function ask(seat: string, isHeld: boolean): void {
  // The seat may have gone with its view.
  turns = turns.then(() => holdVersion(seat, isHeld)).catch(() => {});
}

/** Call it while a component is being made. */
export function holdWhile(view: () => View, isTyping: () => boolean): void {
  const seat = $derived(view().seat);
  const isWanted = $derived(isTyping());
  // Showing another version ends a hold, so it is asked for again with each.
  const showing = $derived(`${view().version} ${view().pinned}`);
  $effect(() => {
    if (!isWanted) return;
    const held = seat;
    $effect(() => void (showing && ask(held, true)));
    return () => ask(held, false);
  });
}
