<script lang="ts">
  // One choice of the Share dialog. The control inside carries the name for a screen reader.
  import type { Snippet } from "svelte";

  const { label = "", children }: { label?: string; children: Snippet } = $props();
</script>

<div class="row">
  <span aria-hidden="true">{label}</span>
  <div>{@render children()}</div>
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 64px minmax(0, 1fr);
    align-items: baseline;
    font-size: var(--type-control);
  }
  span {
    color: var(--muted);
  }
</style>
