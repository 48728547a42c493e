import * as app from "../platform";
import type { Chat } from "../wire";

const SAVE_MS = 150;

/** The text in the composer. The app keeps a copy with its chat, so that it outlives the window. */
export class Draft {
  /** Why the last message was not sent, or the text not saved. */
  failure: string | null = $state(null);

  #text = $state("");
  #chat: string | null = null;
  #timer: number | undefined;
  #queue: Promise<void> = Promise.resolve();

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#text = text;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.save(), SAVE_MS);
  }

  /** Leaves the text with its chat, and takes up another chat's. */
  moveTo(chat: Chat): void {
    const typedBeforeAnyChat = this.#chat === null ? this.#text : "";
    void this.save();
    this.#chat = chat.id;
    this.#text = chat.composer;
    this.failure = null;
    if (typedBeforeAnyChat) this.text += typedBeforeAnyChat;
  }

  /** Saves at once, if there is anything unsaved. */
  save(): Promise<void> {
    const [chat, text] = [this.#chat, this.#text];
    if (chat === null || this.#timer === undefined) return this.#queue;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inOrder(() => app.saveComposer(chat, text));
  }

  /** Empties the composer at once, and puts the text back if the app refuses it. */
  send(): Promise<void> {
    const [chat, text] = [this.#chat, this.#text];
    if (chat === null || !text.trim()) return this.#queue;
    this.text = "";
    this.failure = null;
    return this.#inOrder(async () => {
      try {
        await app.sendMessage(chat, text);
      } catch (rejection) {
        this.text = this.#text ? `${text}\n${this.#text}` : text;
        throw rejection;
      }
    });
  }

  // Commands run concurrently in the app, where an older text could overwrite a newer one.
  #inOrder(command: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(command).catch((rejection: unknown) => {
      this.failure = app.reason(rejection);
    });
    return this.#queue;
  }
}
