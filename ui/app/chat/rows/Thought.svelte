<script lang="ts">
  import Lightbulb from "@lucide/svelte/icons/lightbulb";
  import Prose from "../Prose.svelte";
  import Fold from "./Fold.svelte";

  const { id, text, live }: { id: string; text: string; live: boolean } = $props();
</script>

<Fold {id}>
  {#snippet summary()}<Lightbulb size={15} />{live ? "Thinking…" : "Thoughts"}{/snippet}
  <Prose {text} />
</Fold>
