<script lang="ts">
  // A comment or a reply. Most windows never show one, so they are spared the Markdown parser.
  const { text }: { text: string } = $props();
</script>

{#await import("../chat/Prose.svelte") then { default: Prose }}<Prose {text} />{/await}
