<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  let {
    open = $bindable(),
    label,
    children,
  }: { open: boolean; label: string; children: Snippet } = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    if (open) dialog.showModal();
    else dialog.close();
  });
</script>

<dialog
  bind:this={dialog}
  aria-label={label}
  onclose={() => (open = false)}
  onclick={(event) => event.target === dialog && dialog.close()}
>
  {#if open}
    {@render children()}
    <button class="button quiet square" aria-label="Close" onclick={() => dialog.close()}>
      <X size={16} />
    </button>
  {/if}
</dialog>

<style>
  dialog {
    width: min(300px, 84vw);
    height: 100%;
    max-height: none;
    margin: 0;
    padding: 0;
    border: 0;
    border-right: var(--hairline);
    background: var(--sunken);
    box-shadow: var(--shadow-floating);
    color: inherit;
    --corner: 42px;
    animation: enter 140ms ease-out;
  }
  dialog::backdrop {
    background: var(--scrim);
  }
  button {
    position: absolute;
    top: 7px;
    right: var(--space-2);
  }
  @keyframes enter {
    from {
      opacity: 0;
      translate: -24px;
    }
  }
</style>
