<script lang="ts">
  import LayoutGrid from "@lucide/svelte/icons/layout-grid";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Placard from "../design/Placard.svelte";
  import { attempt } from "../design/toast.svelte";
  import { menuAction } from "../platform/gallery";
  import type { Shelf } from "./shelf.svelte";

  const { shelf }: { shelf: Shelf } = $props();
  const words = $derived(shelf.words.trim());
  const narrowed = $derived(shelf.scope.type !== "all" || shelf.kind !== "");
</script>

{#if narrowed}
  <Placard
    icon={words ? SearchX : LayoutGrid}
    heading={words ? `Nothing here matches “${words}”` : "Nothing here yet"}
    text="You are looking at only a part of the gallery."
  >
    <button
      class="button outlined"
      onclick={() => shelf.show({ scope: { type: "all" }, kind: "" })}
    >
      {words ? "Search everything" : "Show everything"}
    </button>
  </Placard>
{:else if words}
  <Placard
    icon={SearchX}
    heading="Nothing matches “{words}”"
    text="Search looks through every artifact’s title and text. Try fewer words."
  >
    <button class="button outlined" onclick={() => shelf.show({ words: "" })}>Clear search</button>
  </Placard>
{:else}
  <Placard
    icon={LayoutGrid}
    heading="No artifacts yet"
    text="Every page that an agent makes is kept here. You can also drop a file or a folder on this window."
  >
    <div class="form-buttons">
      <button class="button outlined" onclick={() => attempt(menuAction("open"))}>
        Open a file…
      </button>
      <button class="button primary" onclick={() => attempt(menuAction("new-chat"))}>
        Start a chat
      </button>
    </div>
  </Placard>
{/if}
