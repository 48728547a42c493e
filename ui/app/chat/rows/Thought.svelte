<script lang="ts">
  import Lightbulb from "@lucide/svelte/icons/lightbulb";
  import Prose from "../Prose.svelte";
  import Fold from "./Fold.svelte";

  const { text, live }: { text: string; live: boolean } = $props();
</script>

<Fold>
  {#snippet summary()}<Lightbulb size={15} />{live ? "Thinking…" : "Thoughts"}{/snippet}
  <Prose {text} />
</Fold>
