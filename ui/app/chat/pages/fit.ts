// How tall an inline card is. A page sized in `vh` answers each change of its frame with a change
// of its own, so following it blindly would grow or shrink the card without end.

export const FIRST_HEIGHT = 420;
const SHORTEST = 60;
const TALLEST = 20_000;
/** Less than a line of text means that everything is laid over the frame, and none of it in flow. */
const ONE_LINE = 18;
/** A report this soon after a change of the frame may be that change's echo. */
const ECHO_MS = 1000;
/** A page that has reported nothing for this long is not in the middle of an animation. */
const QUIET_MS = 150;

interface Step {
  from: number;
  /** What the page said before the step. */
  content: number;
  at: number;
  /** Set on a trial, which is made while the page is still: the state to go back to. */
  trialOf?: Step;
}

export class Fit {
  #height = FIRST_HEIGHT;
  #step: Step | null = null;
  /** For a page that follows its frame: its report at the height that it was left at. */
  #resting: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #resize: (height: number) => void;

  constructor(resize: (height: number) => void) {
    this.#resize = resize;
  }

  /** Forgets what was learnt about the page, for when another takes its place. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#step = this.#resting = null;
  }

  report(content: number): void {
    clearTimeout(this.#timer);
    if (content < ONE_LINE) return;
    const step = this.#step;
    if (this.#resting !== null && !step) {
      // Only what it has gained since is its own.
      const gain = content - this.#resting;
      if (gain > 1) this.#wait(() => this.#grow(gain, content));
    } else if (!step || !this.#echoes(step, content)) this.#follow(content);
    else if (!step.trialOf) this.#wait(() => this.#follow(content, step));
    else this.#rest(step.trialOf);
  }

  #echoes({ from, content: before, at }: Step, content: number): boolean {
    return Date.now() - at < ECHO_MS && (content - before) / (this.#height - from) >= 0.45;
  }

  #follow(content: number, trialOf?: Step): void {
    const from = this.#height;
    this.#step = this.#set(content) ? { from, content, at: Date.now(), trialOf } : null;
  }

  #rest({ from, content }: Step): void {
    this.#step = null;
    this.#resting = content;
    this.#set(from);
  }

  #grow(gain: number, content: number): void {
    // It will take this room too, and say so.
    this.#resting = content + gain * Math.ceil(content / this.#height);
    this.#set(this.#height + gain);
  }

  #wait(action: () => void): void {
    this.#timer = setTimeout(action, QUIET_MS);
  }

  #set(wanted: number): boolean {
    const height = Math.min(TALLEST, Math.max(SHORTEST, Math.ceil(wanted)));
    if (height === this.#height) return false;
    this.#resize((this.#height = height));
    return true;
  }
}
