<script lang="ts">
  // What needs the person's eye before any one comment does.
  import ListChecks from "@lucide/svelte/icons/list-checks";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { choicesIn } from "./choices";
  import type { Desk } from "./desk.svelte";

  const { desk }: { desk: Desk } = $props();

  const broken = $derived(desk.comments.filter((comment) => desk.isBroken(comment)));
  const undecided = $derived.by(() => {
    const choices = choicesIn(desk.comments);
    return desk.view.extras.decisions.filter(({ id }) => !Object.hasOwn(choices, id));
  });
</script>

{#if broken[0]}
  {const first = $derived(broken[0])}
  <div class="warning" role="alert">
    <TriangleAlert size={15} />
    <p>
      v{desk.view.version} changed {broken.length > 1 ? `${broken.length} parts` : "a part"} that you
      asked to keep.
    </p>
    <button class="button small" onclick={() => (desk.visit(first), desk.show(first))}>Show</button>
  </div>
{/if}
{#if undecided[0]}
  {const { id } = $derived(undecided[0])}
  <div>
    <ListChecks size={15} />
    <p>
      {undecided.length > 1 ? `${undecided.length} decisions are` : "A decision is"} waiting for you.
    </p>
    <button
      class="button small"
      onclick={() => {
        desk.page.channel?.frame.focus();
        desk.page.order("show-decision", { id });
      }}
    >
      Decide
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 6px 6px 6px var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
    color: var(--accent);
  }
  .warning {
    background: color-mix(in srgb, var(--danger) 10%, var(--canvas));
    color: var(--danger);
  }
  p {
    flex: 1;
    color: var(--text);
    line-height: 1.35;
  }
</style>
