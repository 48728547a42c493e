<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import CircleDashed from "@lucide/svelte/icons/circle-dashed";
  import CircleX from "@lucide/svelte/icons/circle-x";
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import Excerpt from "../../design/Excerpt.svelte";
  import type { Body } from "../../wire";
  import Fold from "./Fold.svelte";

  const { call, live }: { call: Extract<Body, { type: "tool" }>; live: boolean } = $props();

  const STATES = {
    pending: { icon: CircleDashed, label: "Waiting" },
    running: { icon: LoaderCircle, label: "Running" },
    done: { icon: Check, label: "Done" },
    failed: { icon: CircleX, label: "Failed" },
    unfinished: { icon: CircleDashed, label: "Not finished" },
  };

  // An agent that stops or dies leaves its calls as they were.
  const status = $derived(
    live || call.status === "done" || call.status === "failed" ? call.status : "unfinished",
  );
  const { icon: Icon, label } = $derived(STATES[status]);
</script>

<Fold>
  {#snippet summary()}
    <span class="status {status}" role="img" aria-label={label} title={label}>
      <Icon size={15} class={status === "running" ? "spinning" : ""} />
    </span>
    <span class="truncated">{call.title}</span>
  {/snippet}
  {#if call.input}<p>Input</p>
    <Excerpt text={call.input} label="Input" />{/if}
  {#if call.output}<p>Output</p>
    <Excerpt text={call.output} label="Output" />{/if}
  {#if !call.input && !call.output}<p>The agent gave no details.</p>{/if}
</Fold>

<style>
  .status {
    display: flex;
  }
  .done {
    color: var(--success);
  }
  .failed {
    color: var(--danger);
  }
  p {
    font-size: var(--type-small);
  }
</style>
