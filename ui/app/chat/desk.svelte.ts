import { SvelteSet } from "svelte/reactivity";
import { applyAppearance } from "../design/appearance";
import { attempt } from "../design/toast.svelte";
import * as app from "../platform";
import type { Change, Chat, Message, Setup } from "../wire";
import { Draft } from "./draft.svelte";
import { withMessage } from "./transcript";

/** What a chat window shows, kept current by the change feed. */
export class Desk {
  setup: Setup | null = $state.raw(null);
  chats: Chat[] = $state.raw([]);
  chat: Chat | null = $state.raw(null);
  messages: Message[] = $state.raw([]);
  /** Why no chat could be opened. */
  failure: string | null = $state(null);
  /** The ids of the chats in which a turn runs. */
  readonly busy = new SvelteSet<string>();
  readonly draft = new Draft();

  /** Changes that arrive during a fetch, which may or may not include them. */
  #held: Change[] | null = null;
  #moves: Promise<void> = Promise.resolve();

  get running(): boolean {
    return this.chat !== null && this.busy.has(this.chat.id);
  }

  async start(): Promise<void> {
    await app.onChange((change) => this.#receive(change));
    await Promise.all([attempt(this.readSetup()), this.openNewest()]);
  }

  async readSetup(): Promise<void> {
    this.setup = await app.setup();
    // A message refused for want of an agent may well go through now.
    if (this.setup.agent) this.draft.failure = null;
    applyAppearance(this.setup.appearance);
  }

  async openNewest(): Promise<void> {
    try {
      await this.#move(async () => {
        this.chats = await app.chats();
        return (this.chats[0] ?? (await app.newChat(null))).id;
      });
    } catch (rejection) {
      this.failure = app.reason(rejection);
    }
  }

  open(chat: string): Promise<void> {
    return this.#move(async () => chat);
  }

  /** Starts a chat in a folder, unless the one shown is just that already. */
  create(workspace: string | null): Promise<void> {
    return this.#move(async () => {
      const unused = this.messages.length === 0 && this.chat?.workspace === workspace;
      return unused && this.chat ? this.chat.id : (await app.newChat(workspace)).id;
    });
  }

  async send(): Promise<void> {
    await this.#moves;
    await this.draft.send();
  }

  stop(): void {
    if (this.chat && this.running) void attempt(app.stopTurn(this.chat.id));
  }

  // One move at a time, so that this window and the app agree on which chat is shown.
  #move(destination: () => Promise<string>): Promise<void> {
    const move = this.#moves.then(async () => {
      const held: Change[] = (this.#held = []);
      try {
        const id = await destination();
        if (id !== this.chat?.id) await this.#load(id);
      } finally {
        this.#held = null;
        held.forEach((change) => this.#receive(change));
      }
    });
    this.#moves = move.catch(() => {});
    return move;
  }

  async #load(id: string): Promise<void> {
    // A message in flight may yet be refused, and must come back to its own chat.
    await this.draft.save();
    const { chat, messages, running } = await app.openChat(id);
    this.draft.moveTo(chat);
    this.chat = chat;
    this.messages = messages.toSorted((a, b) => a.position - b.position);
    this.failure = null;
    this.#list(chat);
    this.#mark(id, running);
  }

  #receive(change: Change): void {
    if (this.#held) this.#held.push(change);
    else if (change.type === "setup") void attempt(this.readSetup());
    else if (change.type === "turn") this.#mark(change.chat, change.running);
    else if (change.type === "chat") this.#list(change.chat);
    else if (change.type === "message" && change.message.chat === this.chat?.id) {
      this.messages = withMessage(this.messages, change.message);
    }
  }

  #list(chat: Chat): void {
    const others = this.chats.filter(({ id }) => id !== chat.id);
    this.chats = [chat, ...others].sort((a, b) => b.updated_at - a.updated_at);
    if (chat.id === this.chat?.id) this.chat = chat;
  }

  #mark(chat: string, running: boolean): void {
    if (running) this.busy.add(chat);
    else this.busy.delete(chat);
  }
}
