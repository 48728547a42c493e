<script lang="ts">
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import Trash from "@lucide/svelte/icons/trash";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  // What a viewer shows in place of a page.
  import Excerpt from "../design/Excerpt.svelte";
  import Placard from "../design/Placard.svelte";
  import { attempt } from "../design/toast.svelte";
  import { showVersion } from "../platform";
  import type { Problem, View } from "../wire";

  const { view }: { view: View } = $props();

  const working = $derived(
    view.versions.filter(({ verdict }) => verdict === "passed").map(({ number }) => number),
  );
  const newestWorking = $derived(Math.max(...working));

  function place({ path, line, column }: Problem): string {
    return [path, line, column].filter(Boolean).join(":");
  }
</script>

{#if view.screen.type === "checking"}
  <Placard
    icon={LoaderCircle}
    waiting
    heading="Checking v{view.version}…"
    text="Every page runs once out of sight before it is shown."
  />
{:else if view.screen.type === "deleted"}
  <Placard
    icon={Trash}
    heading="This page was deleted"
    text="“{view.title}” is no longer in Vitrine. You can close this window."
  />
{:else if view.screen.type === "failed"}
  <Placard
    icon={TriangleAlert}
    heading="Version {view.version} did not pass its check"
    text="Give these problems to your agent, or mend the page and publish it again."
  >
    <ul>
      {#each view.screen.problems as problem, index (index)}
        <li class="selectable">
          <p>{problem.message}</p>
          {#if place(problem)}<code>{place(problem)}</code>{/if}
          {#if problem.excerpt}<Excerpt text={problem.excerpt} label="Source" />{/if}
        </li>
      {/each}
    </ul>
    {#if working.length > 0}
      <button class="button outlined" onclick={() => attempt(showVersion(newestWorking))}>
        Show v{newestWorking}, which works
      </button>
    {/if}
  </Placard>
{/if}

<style>
  ul {
    width: 100%;
    max-width: 560px;
    margin: 0;
    padding: 0;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--raised);
    font-size: var(--type-control);
    list-style: none;
    text-align: start;
  }
  li {
    display: grid;
    gap: var(--space-1);
    padding: var(--space-3) var(--space-4);
  }
  li + li {
    border-top: var(--hairline);
  }
  code {
    color: var(--muted);
    font-size: var(--type-small);
  }
</style>
