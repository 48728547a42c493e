<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { HTMLSelectAttributes } from "svelte/elements";
  import "./forms.css";

  let { value = $bindable(), children, ...attributes }: HTMLSelectAttributes = $props();
</script>

<span class="select">
  <select class="input" bind:value {...attributes}>{@render children?.()}</select>
  <ChevronDown size={14} />
</span>

<style>
  .select {
    position: relative;
    display: flex;
    align-items: center;
    min-width: 0;
    color: var(--muted);
  }
  select {
    padding-right: 28px;
    text-overflow: ellipsis;
  }
  .select :global(svg) {
    position: absolute;
    right: 9px;
    pointer-events: none;
  }
</style>
