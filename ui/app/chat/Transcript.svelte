<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import { Virtualizer } from "virtua/svelte";
  import { attempt } from "../design/toast.svelte";
  import { openArtifact, retryTurn } from "../platform/commands";
  import { releasedCard } from "./cards/released-card";
  import SentCard from "./cards/SentCard.svelte";
  import type { ChatState } from "./chat-state.svelte";
  import PageRow from "./pages/PageRow.svelte";
  import StreamingPreview from "./pages/StreamingPreview.svelte";
  import MarkdownText from "./MarkdownText.svelte";
  import Notice from "./rows/Notice.svelte";
  import Permission from "./rows/Permission.svelte";
  import PersonMessage from "./rows/PersonMessage.svelte";
  import Plan from "./rows/Plan.svelte";
  import SignIn from "./rows/SignIn.svelte";
  import SlowPage from "./rows/SlowPage.svelte";
  import Thought from "./rows/Thought.svelte";
  import ToolCall from "./rows/ToolCall.svelte";
  import { AutoScroll } from "./auto-scroll.svelte";
  import {
    pagesByLastRow,
    isPage,
    isQueued,
    retryableRow,
    proposedChanges,
    rowsOf,
    type Row,
  } from "./transcript";
  import TurnStatus from "./TurnStatus.svelte";
  import AgentGuide from "./welcome/AgentGuide.svelte";

  /** Rows are built this far beyond the view. */
  const BUFFER = 1500;

  const {
    chatState,
    chat,
    onanswered,
  }: { chatState: ChatState; chat: string; onanswered: () => void } = $props();
  let scroller: HTMLElement | undefined = $state();
  let list: Virtualizer<Row>;
  const autoScroll = new AutoScroll();

  const rows = $derived(rowsOf(chatState.messages, chatState.pages.list));
  const queued = $derived(chatState.messages.filter(isQueued));
  const byLastRow = $derived(pagesByLastRow(rows, chatState.pages.list));
  const retryable = $derived(chatState.running ? null : retryableRow(rows));
  const lastPage = $derived(chatState.messages.findLast(isPage)?.id);
  const asking = $derived(rows.some(({ body }) => body.type === "permission" && body.open));
  const turnStart = $derived(
    chatState.running ? rows.findLastIndex(({ body }) => body.type === "person") : Infinity,
  );
  // A running page would lose its state if its row were unmounted.
  const keepMounted = $derived.by(() => {
    const running = new Set([...chatState.pages.running].map(({ artifact }) => artifact));
    return rows.flatMap(({ id }, index) =>
      running.has(byLastRow.get(id)?.artifact ?? "") ? [index] : [],
    );
  });

  export function scrollToEnd(): void {
    autoScroll.scrollToEnd();
  }

  /** Scrolls to the row that follows an artifact. */
  export function reveal(artifact: string): void {
    const index = rows.findIndex(({ id }) => byLastRow.get(id)?.artifact === artifact);
    if (index >= 0) goTo(index);
  }

  async function showPage(artifact: string): Promise<void> {
    const page = chatState.pages.list.find((page) => page.artifact === artifact);
    // The page may have moved to another chat since, or to the trash.
    await (page ? chatState.pages.show(page) : openArtifact({ artifact, version: null }));
    if (page?.place === "inline") reveal(artifact);
  }

  function goTo(index: number): void {
    autoScroll.isAtEnd = false;
    list.scrollToIndex(index);
  }

  // The webview would scroll smoothly for Home and End, and stop early when it measured a row on
  // the way.
  function onKey(event: KeyboardEvent): void {
    if (event.target instanceof Element && event.target.closest("input, select, pre")) return;
    if (event.key === "Home") goTo(0);
    else if (event.key === "End") autoScroll.scrollToEnd();
    else return;
    event.preventDefault();
  }

  function retry(): void {
    void attempt(retryTurn({ chat }));
    onanswered();
  }

  function isQuiet(row: Row | undefined): boolean {
    const body = row?.body;
    return body?.type === "permission" ? !body.open : /^(tool|thought)$/.test(body?.type ?? "");
  }
</script>

{#snippet messageRow({ id, body }: Row, index: number)}
  {const live = $derived(index > turnStart)}
  {const onretry = $derived(id === retryable ? retry : undefined)}
  <div class={["row", { close: isQuiet(rows[index]) && isQuiet(rows[index - 1]) }]}>
    {#if body.type === "person"}
      {const card = $derived(body.card ?? releasedCard(body.text))}
      {#if card}
        <SentCard {id} {card} text={body.text} onopen={() => attempt(showPage(card.artifact))} />
      {:else}
        <PersonMessage message={body} />
      {/if}
    {:else if body.type === "agent"}
      <MarkdownText text={chatState.textOf(id, body)} />
    {:else if body.type === "thought"}
      <Thought {id} text={chatState.textOf(id, body)} live={live && index === rows.length - 1} />
    {:else if body.type === "tool"}
      <ToolCall {id} call={body} {live} />
    {:else if body.type === "plan"}
      <Plan plan={body} {live} />
    {:else if body.type === "permission"}
      <Permission
        message={id}
        request={body}
        diffs={body.open ? proposedChanges(rows, body.title) : []}
        {onanswered}
      />
    {:else if body.type === "sign-in"}
      <SignIn {chat} request={body} {onretry} />
    {:else if body.type === "artifact"}
      <PageRow row={body} pages={chatState.pages} page={byLastRow.get(id)} />
    {:else if body.type === "slow"}
      <SlowPage {chat} page={body} offered={id === lastPage} />
    {:else}
      <Notice notice={body} {onretry} />
    {/if}
  </div>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (it scrolls, so the keyboard must reach it) -->
<div
  bind:this={scroller}
  class="scroller"
  role="log"
  aria-label="Transcript"
  aria-live="off"
  tabindex="0"
  onkeydown={onKey}
  {@attach (element) => autoScroll.watch(element)}
>
  <div class="column">
    <Virtualizer
      bind:this={list}
      data={rows}
      getKey={({ id }) => id}
      scrollRef={scroller}
      itemSize={72}
      bufferSize={BUFFER}
      {keepMounted}
      children={messageRow}
    />
    {#if chatState.preview}<StreamingPreview url={chatState.preview} />{/if}
    <TurnStatus running={chatState.running} {asking} />
    {#each queued as { id, body } (id)}
      {#if body.type === "person"}
        <PersonMessage
          message={body}
          onwithdraw={() =>
            chatState.unsent.withdraw(id, body.text, body.attachments).then(onanswered)}
        />
      {/if}
    {/each}
    {#if chatState.setup && !chatState.agent}
      <AgentGuide setup={chatState.setup} onrefresh={() => chatState.readSetup()} />
    {/if}
  </div>
</div>
{#if !autoScroll.isAtEnd}
  <button
    class="button outlined latest"
    aria-label="Go to the latest message"
    onclick={scrollToEnd}
  >
    <ArrowDown size={16} />
  </button>
{/if}

<style>
  .scroller {
    position: relative;
    height: 100%;
    overflow: hidden auto;
    outline-offset: -2px;
  }
  /* WebKitGTK would paint the scrollbar on top of a dialog. */
  :global(body:has(dialog[open])) .scroller {
    overflow-y: hidden;
    scrollbar-gutter: stable;
  }
  .column {
    max-width: var(--column);
    margin: 0 auto;
    padding: 0 20px var(--space-3);
  }
  .row {
    /* The list ignores the pointer while it scrolls, which it does all through a reply. */
    pointer-events: auto;
    padding-top: var(--space-3);
  }
  .close {
    padding-top: 0;
  }
  .button.latest {
    position: absolute;
    bottom: var(--space-3);
    left: calc(50% - 16px);
    width: 32px;
    height: 32px;
    padding: 0;
    border-radius: 50%;
    box-shadow: var(--shadow-floating);
  }
</style>
