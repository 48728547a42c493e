<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import type { Offer } from "./requests";
  import Strip from "./Strip.svelte";

  const { offer, onclose }: { offer: Offer; onclose: () => void } = $props();

  function accept(): void {
    // The holder has already shown any failure as a toast.
    offer.accept().catch(() => {});
    onclose();
  }
</script>

<Strip label="Offer from the page" icon={Download}>
  <p>{offer.text}</p>
  {#snippet actions()}
    <button class="button outlined" onclick={accept}>{offer.label}</button>
    <button class="button quiet" onclick={onclose}>No thanks</button>
  {/snippet}
</Strip>
