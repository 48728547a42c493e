<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Square from "@lucide/svelte/icons/square";
  import type { Draft } from "./draft.svelte";

  interface Props {
    draft: Draft;
    agent: string | undefined;
    running: boolean;
    onsend: () => void;
    onstop: () => void;
  }

  /** WebKit ends a composition before the Enter that confirms it; only this code tells them apart. */
  const INPUT_METHOD_KEY = 229;

  const { draft, agent, running, onsend, onstop }: Props = $props();
  let field: HTMLTextAreaElement;

  const empty = $derived(draft.text.trim() === "");

  export function focus(): void {
    field.focus();
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey) return;
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) return;
    event.preventDefault();
    onsend();
  }

  function press(action: () => void): void {
    action();
    focus();
  }
</script>

<div class="composer">
  {#if draft.failure}
    <p class="failure selectable" role="alert"><CircleAlert size={15} />{draft.failure}</p>
  {/if}
  <div class="box">
    <div class="field">
      <!-- An unseen copy of the text gives the field its height. -->
      <div class="copy" aria-hidden="true">{draft.text + " "}</div>
      <textarea
        bind:this={field}
        bind:value={draft.text}
        rows="1"
        dir="auto"
        aria-label="Message"
        aria-describedby="composer-keys"
        placeholder={running
          ? "Queue another message…"
          : agent
            ? `Message ${agent}…`
            : "Write a message…"}
        onkeydown={onKey}></textarea>
    </div>
    {#if running}
      <button
        class="button outlined round"
        aria-label="Stop"
        title="Stop (Esc)"
        onclick={() => press(onstop)}
      >
        <Square size={11} fill="currentColor" />
      </button>
    {/if}
    {#if !running || !empty}
      <button
        class="button primary round"
        aria-label="Send"
        title="Send (Enter)"
        disabled={empty}
        onclick={() => press(onsend)}
      >
        <ArrowUp size={17} />
      </button>
    {/if}
  </div>
  <p id="composer-keys" class="for-screen-readers">Enter sends. Shift+Enter starts a new line.</p>
</div>

<style>
  .composer {
    flex: none;
    width: 100%;
    max-width: var(--column);
    margin: 0 auto;
    padding: 0 var(--space-4) var(--space-4);
  }
  .failure {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-1);
    color: var(--danger);
    font-size: var(--type-control);
  }
  .failure :global(svg) {
    margin-top: 2px;
  }
  .box {
    display: flex;
    align-items: end;
    padding-right: 9px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .box:has(textarea:focus) {
    border-color: color-mix(in srgb, var(--accent) 35%, var(--line-strong));
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--accent) 8%, transparent);
  }
  .field {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .copy,
  textarea {
    padding: 14px var(--space-2) 14px var(--space-4);
    line-height: 22px;
    overflow-wrap: break-word;
    white-space: pre-wrap;
  }
  .copy {
    max-height: 40vh;
    overflow: hidden;
    visibility: hidden;
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border: 0;
    outline: none;
    background: none;
    caret-color: var(--accent);
    resize: none;
    -webkit-user-select: text;
    user-select: text;
  }
  textarea::placeholder {
    color: var(--muted);
  }
  .button.round {
    width: 32px;
    height: 32px;
    margin: 0 0 9px 6px;
    padding: 0;
    border-radius: 10px;
  }
  .button.round:disabled {
    background: var(--hover);
    color: var(--muted);
    opacity: 1;
  }
</style>
