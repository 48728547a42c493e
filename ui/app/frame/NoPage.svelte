<script lang="ts">
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import OctagonPause from "@lucide/svelte/icons/octagon-pause";
  import Trash from "@lucide/svelte/icons/trash";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  // What a holder shows in place of a page.
  import Placard from "../design/Placard.svelte";
  import { attempt } from "../design/toast.svelte";
  import { isInApp, keepAnyway, reloadPage, showVersion } from "../platform";
  import type { View } from "../wire";
  import ProblemList from "./ProblemList.svelte";

  const { view }: { view: View } = $props();

  const working = $derived(
    view.versions.filter(({ verdict }) => verdict === "passed").map(({ number }) => number),
  );
  const newestWorking = $derived(Math.max(...working));
</script>

{#if view.screen.type === "checking"}
  <Placard
    icon={LoaderCircle}
    waiting
    heading="Checking v{view.version}…"
    text="Every page runs once out of sight before it is shown."
  />
{:else if view.screen.type === "hung"}
  <Placard
    icon={OctagonPause}
    heading="This page stopped responding"
    text="Vitrine stopped it, and logged that for the agent. What the page had saved is kept."
  >
    <button class="button primary" onclick={() => attempt(reloadPage(view.seat))}>Reload</button>
  </Placard>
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
    <div class="problems"><ProblemList problems={view.screen.problems} /></div>
    {#if isInApp() && working.length > 0}
      <button
        class="button outlined"
        onclick={() => attempt(showVersion(view.seat, newestWorking))}
      >
        Show v{newestWorking}, which works
      </button>
    {/if}
    {#if isInApp() && view.screen.problems.every(({ kind }) => kind !== "hang")}
      <button class="button quiet" onclick={() => attempt(keepAnyway(view.seat))}>
        Show it anyway
      </button>
    {/if}
  </Placard>
{/if}

<style>
  .problems {
    width: 100%;
    max-width: 560px;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--raised);
  }
</style>
