<script lang="ts">
  // A page that runs in the chat's own window, or its picture until it may.
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Play from "@lucide/svelte/icons/play";
  import { untrack, type Snippet } from "svelte";
  import Placard from "../../design/Placard.svelte";
  import PageHolder from "../../frame/PageHolder.svelte";
  import { thumbnail } from "../../platform/gallery";
  import type { ChatPage, View } from "../../wire";
  import type { Pages } from "./pages.svelte";
  import type { Seat } from "./seat.svelte";

  interface Props {
    pages: Pages;
    page: ChatPage;
    seat: Seat;
    near?: boolean;
    onresize?: (height: number | null) => void;
    /** Goes around the running page. */
    surround?: Snippet<[View, Snippet]>;
  }

  const { pages, page, seat, near = true, onresize, surround }: Props = $props();
  let holder: PageHolder | undefined = $state();
  let attempts = $state(0);

  const artifact = $derived(page.artifact);
  const paused = $derived(pages.stopped && !pages.wanted.has(artifact));
  const runs = $derived(near && !paused);

  $effect(() => {
    if (!runs) return;
    void attempts;
    const running = { artifact, flush: async () => holder?.flush() };
    return untrack(() => {
      const leave = seat.take(running.artifact);
      pages.running.add(running);
      return () => {
        pages.running.delete(running);
        leave();
      };
    });
  });
</script>

{#if seat.view}
  {@const view = seat.view}
  {#snippet held()}<PageHolder bind:this={holder} {view} {onresize} />{/snippet}
  {#if surround}{@render surround(view, held)}{:else}{@render held()}{/if}
{:else}
  <div class="still">
    {#if seat.failure}
      <Placard icon={CircleAlert} heading="This page could not be opened" text={seat.failure}>
        <button class="button outlined" onclick={() => (attempts += 1)}>Try again</button>
      </Placard>
    {:else if paused}
      <button
        class="picture"
        aria-label="Run {page.title}"
        onclick={() => pages.wanted.add(artifact)}
      >
        {#if near}
          {#await thumbnail(artifact).catch(() => null) then src}
            {#if src}<img {src} alt="" draggable="false" />{/if}
          {/await}
        {/if}
        <span class="button outlined large"><Play size={15} /> Paused. Click to run it</span>
      </button>
    {/if}
  </div>
{/if}

<style>
  .still {
    position: relative;
    height: var(--page-height, 100%);
  }
  .picture {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    background: var(--sunken);
  }
  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: contain;
    object-position: top;
    opacity: 0.6;
  }
  .picture .button {
    position: relative;
    box-shadow: var(--shadow-floating);
  }
</style>
