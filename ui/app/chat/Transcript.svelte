<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import { onMount } from "svelte";
  import { attempt } from "../design/toast.svelte";
  import { sendMessage } from "../platform";
  import AgentGuide from "./AgentGuide.svelte";
  import type { Desk } from "./desk.svelte";
  import Prose from "./Prose.svelte";
  import ArtifactCard from "./rows/ArtifactCard.svelte";
  import Notice from "./rows/Notice.svelte";
  import Permission from "./rows/Permission.svelte";
  import Thought from "./rows/Thought.svelte";
  import ToolCall from "./rows/ToolCall.svelte";
  import { failedRequest, newestArtifactRows } from "./transcript";
  import Working from "./Working.svelte";

  /** How near to the end, in pixels, still counts as being there. */
  const SLACK = 32;

  const { desk, onanswered }: { desk: Desk; onanswered: () => void } = $props();
  let scroller: HTMLElement;
  let column: HTMLElement;
  let stuck = $state(true);
  let lastTop = 0;

  const newestRows = $derived(newestArtifactRows(desk.messages));
  const failed = $derived(desk.running ? null : failedRequest(desk.messages));
  const asking = $derived(
    desk.messages.some(({ body }) => body.type === "permission" && body.open),
  );

  onMount(() => {
    const observer = new ResizeObserver(() => stuck && stickToEnd());
    observer.observe(scroller);
    observer.observe(column);
    return () => observer.disconnect();
  });

  export function stickToEnd(): void {
    stuck = true;
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  function onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const below = scrollHeight - clientHeight - scrollTop;
    // Growing content also moves the end away, so only scrolling up counts as leaving it.
    if (scrollTop < lastTop && below > 1) stuck = false;
    else if (below <= SLACK) stuck = true;
    lastTop = scrollTop;
  }

  // A row that the person unfolds must stay where it is, not be pushed up by what it holds.
  function onClick(event: MouseEvent): void {
    if (!(event.target instanceof Element) || !event.target.closest("summary")) return;
    stuck = false;
    requestAnimationFrame(() => requestAnimationFrame(onScroll));
  }

  function retry(): void {
    if (desk.chat && failed) void attempt(sendMessage(desk.chat.id, failed.text));
    onanswered();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
<div
  bind:this={scroller}
  class="scroller"
  role="log"
  aria-label="Transcript"
  aria-live="off"
  tabindex="0"
  onscroll={onScroll}
>
  <div bind:this={column} class="column" role="presentation" onclick={onClick}>
    {#each desk.messages as { id, body } (id)}
      <div class="row {body.type}">
        {#if body.type === "person"}
          <p class="selectable" dir="auto">
            <span class="for-screen-readers">You:</span>{body.text}
          </p>
        {:else if body.type === "agent"}
          <Prose text={body.text} />
        {:else if body.type === "thought"}
          <Thought text={body.text} live={desk.running && id === desk.messages.at(-1)?.id} />
        {:else if body.type === "tool"}
          <ToolCall call={body} live={desk.running} />
        {:else if body.type === "permission"}
          <Permission message={id} request={body} {onanswered} />
        {:else if body.type === "artifact"}
          <ArtifactCard row={body} newest={newestRows.has(id)} />
        {:else}
          <Notice notice={body} onretry={id === failed?.notice ? retry : undefined} />
        {/if}
      </div>
    {/each}
    <Working running={desk.running} {asking} />
    {#if desk.setup && !desk.setup.agent}
      <AgentGuide configPath={desk.setup.config_path} onlook={() => desk.readSetup()} />
    {/if}
  </div>
</div>
{#if !stuck}
  <button class="button outlined latest" aria-label="Go to the latest message" onclick={stickToEnd}>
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
  .column {
    max-width: var(--column);
    margin: 0 auto;
    padding: var(--space-2) 20px var(--space-3);
  }
  .row {
    margin-top: var(--space-3);
  }
  :is(.tool, .thought) + :is(.tool, .thought) {
    margin-top: 0;
  }
  .person {
    display: flex;
    justify-content: end;
    margin-bottom: var(--space-4);
  }
  .row + .person {
    margin-top: var(--space-5);
  }
  .person p {
    max-width: 86%;
    padding: 9px 14px;
    border-radius: var(--radius-large) var(--radius-large) 5px;
    background: var(--hover);
    white-space: pre-wrap;
  }
  .person span {
    -webkit-user-select: none;
    user-select: none;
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
