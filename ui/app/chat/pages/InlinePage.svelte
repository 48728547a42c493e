<script lang="ts">
  // The body of a card: it starts its page once it is near the view, and fits its height.
  import type { ChatPage } from "../../wire";
  import { FIRST_HEIGHT, Fit } from "./fit";
  import LivePage from "./LivePage.svelte";
  import type { Pages } from "./pages.svelte";
  import type { Seat } from "./seat.svelte";

  /** A card that is only scrolled past is near for less than this. */
  const DWELL_MS = 200;

  const { pages, page, seat }: { pages: Pages; page: ChatPage; seat: Seat } = $props();
  let near = $state(false);
  let height = $state(FIRST_HEIGHT);
  const fit = new Fit((fitting) => (height = fitting));

  const url = $derived(seat.view?.screen.type === "page" ? seat.view.screen.url : null);

  $effect(() => {
    if (url) return () => fit.reset();
  });

  function approach(card: HTMLElement): () => void {
    let timer: number | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        if (entries.at(-1)?.isIntersecting)
          timer = window.setTimeout(() => (near = true), DWELL_MS);
      },
      { root: card.closest("[role=log]"), rootMargin: "300px 0px" },
    );
    observer.observe(card);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }
</script>

<div style:--page-height="{url ? height : FIRST_HEIGHT}px" {@attach approach}>
  <LivePage
    {pages}
    {page}
    {seat}
    {near}
    onresize={(content) => content !== null && fit.report(content)}
  />
</div>

<style>
  div {
    border-top: var(--hairline);
  }
</style>
