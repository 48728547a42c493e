<script lang="ts">
  import ReviewDesk from "../../review/ReviewDesk.svelte";
  import ReviewToggle from "../../review/ReviewToggle.svelte";
  import type { ChatPage } from "../../wire";
  import LivePage from "./LivePage.svelte";
  import PageBar from "./PageBar.svelte";
  import type { Pages } from "./pages.svelte";
  import { Seat } from "./seat.svelte";

  const { pages, page }: { pages: Pages; page: ChatPage } = $props();
  const seat = new Seat();
  let reviewing = $state(false);
</script>

<PageBar {pages} {page} holding seat={seat.view?.seat}>
  {#if seat.view}<ReviewToggle view={seat.view} bind:open={reviewing} />{/if}
</PageBar>
<div>
  <LivePage {pages} {page} {seat}>
    {#snippet surround(view, held)}
      <ReviewDesk {view} bind:open={reviewing}>{@render held()}</ReviewDesk>
    {/snippet}
  </LivePage>
</div>

<style>
  div {
    flex: 1;
    min-height: 0;
    border-top: var(--hairline);
  }
</style>
