<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Confirm from "../design/Confirm.svelte";
  import { count } from "../design/count";
  import { KINDS } from "../design/kinds";
  import Select from "../design/Select.svelte";
  import { attempt, showToast } from "../design/toast.svelte";
  import { emptyTrash } from "../platform/gallery";
  import { keyOf, type Place, type PlaceGroup } from "./places";
  import type { Shelf } from "./shelf.svelte";

  interface Props {
    shelf: Shelf;
    groups: PlaceGroup[];
    /** With no sidebar, the places are chosen here. */
    narrow: boolean;
    onleavesearch: () => void;
  }

  const { shelf, groups, narrow, onleavesearch }: Props = $props();
  let box: HTMLInputElement | undefined = $state();
  let confirming = $state(false);

  const placeAt = (key: string): Place | undefined =>
    groups.flatMap(({ places }) => places).find(({ scope }) => keyOf(scope) === key);

  export function focusSearch(): void {
    box?.focus();
    box?.select();
  }

  function onKey(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
    event.preventDefault();
    onleavesearch();
  }

  async function empty(): Promise<void> {
    showToast({ text: "Emptying the trash…", tone: "working" });
    if (await attempt(emptyTrash())) showToast({ text: "Emptied the trash", tone: "done" });
    await shelf.refresh();
  }
</script>

{#snippet options(places: Place[])}
  {#each places as { scope, label } (keyOf(scope))}
    <option value={keyOf(scope)}>{label}</option>
  {/each}
{/snippet}

<header class={{ narrow }}>
  <h1 class={narrow ? "for-screen-readers" : "truncated"}>{placeAt(keyOf(shelf.scope))?.label}</h1>
  {#if narrow}
    <div class="place">
      <Select
        aria-label="Place"
        bind:value={
          () => keyOf(shelf.scope),
          (key) => shelf.show({ scope: placeAt(key)?.scope ?? shelf.scope })
        }
      >
        {#each groups as { heading, places } (heading)}
          {#if heading}<optgroup label={heading}>{@render options(places)}</optgroup>
          {:else}{@render options(places)}{/if}
        {/each}
      </Select>
    </div>
  {/if}
  {#if shelf.scope.type === "trash"}
    <button
      class="button outlined"
      disabled={shelf.trash.length === 0}
      onclick={() => (confirming = true)}
    >
      Empty the trash…
    </button>
  {:else}
    <Select aria-label="Kind" bind:value={() => shelf.kind, (kind) => shelf.show({ kind })}>
      <option value="">Any kind</option>
      {#each Object.entries(KINDS) as [kind, { label }] (kind)}
        <option value={kind}>{label}s</option>
      {/each}
    </Select>
    <div class="search" role="search">
      <Search size={14} />
      <input
        bind:this={box}
        class="input"
        type="search"
        aria-label="Search titles and text"
        placeholder="Search titles and text"
        spellcheck="false"
        bind:value={() => shelf.words, (words) => shelf.show({ words })}
        onkeydown={onKey}
      />
    </div>
  {/if}
</header>

{#if confirming}
  <Confirm
    heading="Empty the trash?"
    text="{count(shelf.trash.length, 'item')} will be deleted for good. This cannot be undone."
    action="Delete for good"
    onconfirm={empty}
    onclose={() => (confirming = false)}
  />
{/if}

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    min-height: 53px;
    padding: 10px var(--space-4);
    border-bottom: var(--hairline);
  }
  h1 {
    flex: 1;
    font-size: var(--type-body);
    font-weight: 600;
  }
  .place {
    flex: 1 0;
    min-width: 0;
  }
  .search {
    position: relative;
    display: flex;
    flex: 0 0 280px;
    align-items: center;
    color: var(--muted);
  }
  .search :global(svg) {
    position: absolute;
    left: 10px;
  }
  .input {
    padding-left: 30px;
  }
  .narrow {
    flex-wrap: wrap;
  }
  .narrow .search {
    flex-basis: 100%;
  }
</style>
