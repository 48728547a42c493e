<script lang="ts">
  // An agent has asked for a gist. Nothing leaves until the person says so here.
  import CloudUpload from "@lucide/svelte/icons/cloud-upload";
  import { onMount, untrack } from "svelte";
  import { count } from "../design/count";
  import { attempt } from "../design/toast.svelte";
  import Strip from "../frame/Strip.svelte";
  import * as app from "../platform/share";
  import type { Cargo, View } from "../wire";
  import Check from "./Check.svelte";
  import { audienceOf } from "./wording";

  const { seat, upload }: { seat: string; upload: NonNullable<View["upload"]> } = $props();

  let cargo: Cargo | null = $state.raw(null);
  let isBusy = $state(false);
  const along = $state({ comments: untrack(() => upload.comments), state: true });

  onMount(() => void attempt(app.cargo(seat).then((found) => (cargo = found))));

  async function accept(): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    await attempt(app.uploadGist(seat, upload.public, { ...along }));
    isBusy = false;
  }
</script>

{#if cargo}
  <Strip label="Upload request" icon={CloudUpload}>
    <div>
      <p>
        An agent asks to upload version {upload.version} to GitHub as a
        <strong>{upload.public ? "public" : "secret"} gist</strong>.
        <span>{audienceOf(upload.public)}</span>
      </p>
      <div class="along" role="group" aria-label="Include">
        {#if cargo.comments > 0}
          <Check label="With {count(cargo.comments, 'comment')}" bind:checked={along.comments} />
        {/if}
        {#if cargo.state}<Check label="With saved state" bind:checked={along.state} />{/if}
      </div>
    </div>
    {#snippet actions()}
      <button class="button outlined" disabled={isBusy} onclick={accept}>Upload</button>
      <button
        class="button quiet"
        disabled={isBusy}
        onclick={() => attempt(app.declineUpload(seat))}
      >
        Don't upload
      </button>
    {/snippet}
  </Strip>
{/if}

<style>
  strong {
    font-weight: 600;
  }
  span {
    color: var(--muted);
  }
  .along {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
  }
</style>
