import { SvelteMap, SvelteSet } from "svelte/reactivity";
import { applyAppearance } from "../design/appearance";
import { attempt } from "../design/toast.svelte";
import * as commands from "../platform/commands";
import { errorMessage } from "../platform/errors";
import { onChange, onRecovery } from "../platform/events";
import { isInApp } from "../platform/transport";
import type { AgentChoice, Change, Chat, Message, Session, Setup } from "../../protocol/wire";
import { UnsentMessage } from "./composer/unsent-message.svelte";
import { Pages } from "./pages/pages.svelte";
import { withMessage, withPiece } from "./transcript";

const BURST_MS = 16;

/** What a chat window or a paired device shows of the chats, kept current by the change feed. */
export class ChatState {
  setup: Setup | null = $state.raw(null);
  chats: Chat[] = $state.raw([]);
  chat: Chat | null = $state.raw(null);
  messages: Message[] = $state.raw([]);
  session: Session | null = $state.raw(null);
  /** The address of the page that the agent is writing. */
  preview: string | null = $state(null);
  /** The chat that was deleted last from this window, for as long as undoing that is offered. */
  deleted: Chat | null = $state.raw(null);
  /** Why no chat could be opened. */
  failure: string | null = $state(null);
  /** The ids of the chats in which a turn runs. */
  readonly busy = new SvelteSet<string>();
  readonly unsent = new UnsentMessage();
  readonly pages = new Pages();

  /** Changes that arrive during a fetch are applied after it, since it may not include them. */
  #deferred: Change[] | null = null;
  readonly #burst: Change[] = [];
  /**
   * The text so far of each message that streams. It is kept apart from `messages`, so that a piece
   * updates one row and not the whole transcript.
   */
  readonly #streamed = new SvelteMap<string, string>();
  #isFillingGap = false;
  #switches: Promise<void> = Promise.resolve();
  #startedAgent = "";

  get running(): boolean {
    return this.chat !== null && this.busy.has(this.chat.id);
  }

  /** Whether the transcript would have nothing in it. */
  get blank(): boolean {
    const inline = this.pages.list.some(({ place }) => place === "inline");
    return this.messages.length === 0 && !this.running && !inline;
  }

  /** The agent that answers in this chat. */
  get agent(): AgentChoice | null {
    const own = this.setup?.agents.find(({ name }) => name === this.chat?.agent);
    return own ?? this.setup?.agent ?? null;
  }

  /** The text of an agent's answer or thought, with all that has streamed in. */
  textOf(message: string, body: { text: string }): string {
    return this.#streamed.get(message) ?? body.text;
  }

  async listen(): Promise<void> {
    await onChange((change) => this.#batch(change));
    await onRecovery(() => void attempt(this.#refetch()));
  }

  async start(): Promise<void> {
    await this.listen();
    void attempt(this.pages.decisions.refresh());
    await Promise.all([attempt(this.readSetup()), this.openInitialChat()]);
  }

  /** Reads everything again, for a device that has connected and may have missed any change. */
  async reload(): Promise<void> {
    try {
      await this.#enqueueSwitch(async () => {
        [this.chats, this.setup] = await Promise.all([commands.chats(), commands.setup()]);
        this.chat = this.chats.find(({ id }) => id === this.chat?.id) ?? null;
        for (const id of this.busy) if (id !== this.chat?.id) this.busy.delete(id);
        this.failure = null;
      });
      await Promise.all([this.#refetch(), this.pages.decisions.refresh()]);
      if (this.chat) await this.pages.refresh();
    } catch (rejection) {
      this.failure = errorMessage(rejection);
    }
  }

  async readSetup(): Promise<void> {
    this.setup = await commands.setup();
    // A message that was refused because there was no agent may succeed now.
    if (this.setup.agent) this.unsent.failure = null;
    applyAppearance(this.setup.appearance);
  }

  async openInitialChat(): Promise<void> {
    try {
      await this.#enqueueSwitch(async () => {
        const [initial, chats] = await Promise.all([commands.initialChat(), commands.chats()]);
        this.chats = chats;
        this.pages.stopped = initial.stopped;
        await this.#loadFirst(initial.chat ? [initial.chat] : [], null);
      });
    } catch (rejection) {
      this.failure = errorMessage(rejection);
    }
  }

  /** Shows a chat here, or brings forward the window that has it. */
  open(chat: string): Promise<void> {
    return this.#enqueueSwitch(async () => {
      if (!(await this.#load(chat))) await commands.openChatWindow({ chat });
    });
  }

  /** Starts a chat in a folder. An unused chat is reused, so that empty chats do not pile up. */
  create(workspace: string | null): Promise<void> {
    return this.#enqueueSwitch(async () => {
      if (this.messages.length === 0 && this.chat?.workspace === workspace) return;
      const unused = this.chats.filter(
        (chat) => chat.workspace === workspace && chat.updated_at === chat.created_at,
      );
      await this.#loadFirst(
        unused.filter(({ agent }) => !agent).map(({ id }) => id),
        workspace,
      );
    });
  }

  async openInOwnWindow(chat: string): Promise<void> {
    await this.#leave(chat);
    await commands.openChatWindow({ chat });
  }

  async delete(chat: Chat): Promise<void> {
    await this.#leave(chat.id);
    await commands.deleteChat({ chat: chat.id });
    this.deleted = chat;
  }

  async undelete(chat: string): Promise<void> {
    this.deleted = null;
    await commands.restore({ item: { type: "chat", id: chat } });
    await this.open(chat);
  }

  /**
   * Starts the agent before the first message. A failure is ignored, since sending will report it.
   */
  startAgent(): void {
    const { chat, agent } = this;
    if (!chat || !agent || this.#startedAgent === `${chat.id} ${agent.name}`) return;
    this.#startedAgent = `${chat.id} ${agent.name}`;
    commands.wakeAgent({ chat: chat.id }).catch(() => {});
  }

  /** Adds an idea to what is in the composer. */
  suggest(text: string): void {
    this.unsent.text = this.unsent.text.trim() ? `${this.unsent.text}\n${text}` : text;
    this.startAgent();
  }

  async send(): Promise<void> {
    await this.#switches;
    await this.unsent.send();
  }

  stop(): void {
    if (this.chat && this.running) void attempt(commands.stopTurn({ chat: this.chat.id }));
  }

  /** Saves the unsent text and the state of the running pages. */
  async save(): Promise<void> {
    await Promise.all([this.unsent.saved(), this.pages.flush()]);
  }

  #leave(chat: string): Promise<void> {
    return this.#enqueueSwitch(async () => {
      if (this.chat && this.chat.id !== chat) return;
      // A device goes back to its list, where a window always shows some chat.
      if (!isInApp()) return void (this.chat = null);
      const others = this.chats.map(({ id }) => id).filter((id) => id !== chat);
      await this.#loadFirst(others, null);
    });
  }

  // Switches run one at a time, so that this window and the app agree on which chat is shown.
  #enqueueSwitch(go: () => Promise<void>): Promise<void> {
    const switching = this.#switches.then(async () => {
      const deferred: Change[] = (this.#deferred = []);
      try {
        await go();
      } finally {
        this.#deferred = null;
        deferred.forEach((change) => this.#receive(change));
      }
    });
    this.#switches = switching.catch(() => {});
    return switching;
  }

  /** Shows the first of these chats that no other window has, or else a new one in a folder. */
  async #loadFirst(chats: string[], workspace: string | null): Promise<void> {
    for (const id of chats) if (await this.#load(id)) return;
    await this.#load((await commands.newChat({ workspace })).id);
  }

  /** Shows a chat. Returns false if another window shows it already. */
  async #load(id: string): Promise<boolean> {
    if (id === this.chat?.id) return true;
    // A message in flight may yet be refused, and must come back to its own chat.
    await this.save();
    const transcript = await commands.openChat({ chat: id });
    if (!transcript) return false;
    const { chat, messages, session } = transcript;
    await this.pages.switchTo(id);
    this.unsent.switchTo(chat);
    this.chat = chat;
    this.#setMessages(messages);
    this.preview = null;
    this.failure = null;
    this.#updateChat(chat);
    this.#updateSession(session);
    return true;
  }

  #refetch(): Promise<void> {
    return this.#enqueueSwitch(async () => {
      const transcript = this.chat && (await commands.openChat({ chat: this.chat.id }));
      if (!transcript) return;
      this.#setMessages(transcript.messages);
      this.#updateSession(transcript.session);
    });
  }

  #setMessages(messages: Message[]): void {
    this.messages = messages.toSorted((a, b) => a.position - b.position);
    this.#streamed.clear();
  }

  #append({ message, at, text }: Extract<Change, { type: "appended" }>): void {
    const body = this.messages.findLast(({ id }) => id === message)?.body;
    const longer = body && "text" in body ? withPiece(this.textOf(message, body), at, text) : null;
    if (longer !== null) return void this.#streamed.set(message, longer);
    // The other pieces of this burst would each ask for the same fetch.
    if (this.#isFillingGap) return;
    this.#isFillingGap = true;
    void attempt(this.#refetch().finally(() => (this.#isFillingGap = false)));
  }

  // Rendering takes longer as the transcript grows, so a burst of changes is rendered once.
  #batch(change: Change): void {
    if (this.#burst.push(change) > 1) return;
    setTimeout(() => this.#burst.splice(0).forEach((each) => this.#receive(each)), BURST_MS);
  }

  #receive(change: Change): void {
    if (this.#deferred) return void this.#deferred.push(change);
    const shown = this.chat?.id;
    switch (change.type) {
      case "setup":
        return void attempt(this.readSetup());
      case "session":
        return this.#updateSession(change.session);
      case "chat":
        return this.#updateChat(change.chat);
      case "transcript":
        if (change.chat === shown) void attempt(this.#refetch());
        return;
      case "chat-deleted":
        this.chats = this.chats.filter(({ id }) => id !== change.chat);
        return void attempt(this.#leave(change.chat));
      case "pages":
      case "artifact":
        return void attempt(Promise.all([this.pages.refresh(), this.pages.decisions.refresh()]));
      case "review":
        return void attempt(this.pages.decisions.refresh());
      case "preview":
        if (change.chat === shown) this.preview = change.url;
        return;
      case "message":
        if (change.message.chat !== shown) return;
        this.messages = withMessage(this.messages, change.message);
        return void this.#streamed.delete(change.message.id);
      case "appended":
        if (change.chat === shown) this.#append(change);
        return;
      case "removed":
        this.#streamed.delete(change.message);
        this.messages = this.messages.filter(({ id }) => id !== change.message);
    }
  }

  #updateChat(chat: Chat): void {
    const others = this.chats.filter(({ id }) => id !== chat.id);
    this.chats = [chat, ...others].sort((a, b) => b.updated_at - a.updated_at);
    if (chat.id === this.chat?.id) this.chat = chat;
  }

  #updateSession(session: Session): void {
    if (session.running) this.busy.add(session.chat);
    else this.busy.delete(session.chat);
    if (session.chat === this.chat?.id) this.session = session;
  }
}
