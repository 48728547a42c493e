<script lang="ts">
  // Output or source from an agent or a page, shown as it is.
  const { text, label }: { text: string; label: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
<pre class="selectable" role="group" aria-label={label} tabindex="0">{text}</pre>

<style>
  pre {
    max-height: 220px;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    border: var(--hairline);
    border-radius: var(--radius-small);
    background: var(--sunken);
    color: var(--text);
    font-size: var(--type-small);
    white-space: pre-wrap;
  }
</style>
