import { onSignal, reason } from "../../platform";
import { leaveSeat, takeSeat } from "../../platform/chat";
import type { View } from "../../wire";

/** An artifact's following view in this window. */
export class Seat {
  view: View | null = $state.raw(null);
  failure: string | null = $state(null);

  /** Takes the seat and keeps its view current. Gives the way to leave it. */
  take(artifact: string): () => void {
    // The seat's id is known only from the answer, which a newer view may overtake.
    const early: View[] = [];
    let seat: string | null = null;
    let left = false;
    const listening = onSignal((signal) => {
      if (signal.type !== "view" || left) return;
      if (seat === null) early.push(signal.view);
      else if (signal.view.seat === seat) this.view = signal.view;
    });
    const taken = listening
      .then(() => takeSeat(artifact))
      .then((view) => {
        seat = view.seat;
        if (!left) this.view = early.findLast((newer) => newer.seat === seat) ?? view;
      })
      .catch((rejection: unknown) => void (this.failure = reason(rejection)));

    return () => {
      left = true;
      this.view = this.failure = null;
      void listening.then((stop) => stop());
      void taken.then(() => (seat === null ? undefined : leaveSeat(seat)));
    };
  }
}
