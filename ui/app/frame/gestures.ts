// Whether the person has just clicked or typed in a page. The page's own word counts for nothing.

/** The holder's transient user activation, which input in any of its frames switches on. */
export interface Activation {
  isActive(): boolean;
  consume(): void;
}

/** How long an engine keeps the activation after an input. */
const ACTIVATION_MS = 5000;

export class Gestures {
  readonly #activation: Activation;
  #distrustedUntil = 0;
  #creditUntil = 0;
  #isSpent = false;

  constructor(activation: Activation) {
    this.#activation = activation;
  }

  /** Looks for input, which then still counts if the activation is lost to `ignoreActivation`. */
  notice(): void {
    const now = performance.now();
    if (!this.#activation.isActive() || now < this.#distrustedUntil) return;
    this.#creditUntil = now + ACTIVATION_MS;
  }

  /** For when the activation is on although nobody has touched anything. */
  ignoreActivation(): void {
    if (!this.#activation.isActive()) return;
    this.#activation.consume();
    // Where it cannot be consumed, only its running out tells the next input from this one.
    if (this.#activation.isActive()) this.#distrustedUntil = performance.now() + ACTIVATION_MS;
  }

  /** Makes the input so far worthless: it was the holder's own, or it has bought its act. */
  discard(): void {
    this.#creditUntil = 0;
    this.ignoreActivation();
  }

  /** Whether there is a click or key press to pay for one act. It then pays for no other. */
  spend(): boolean {
    if (this.#isSpent) return false;
    this.notice();
    const paid = performance.now() < this.#creditUntil;
    this.#isSpent = true;
    // A browser opens a link only while the activation lasts, so the act begins before it is ended.
    queueMicrotask(() => {
      this.#isSpent = false;
      this.discard();
    });
    return paid;
  }
}
