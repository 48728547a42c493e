<script lang="ts">
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import ShieldQuestionMark from "@lucide/svelte/icons/shield-question-mark";
  import ShieldX from "@lucide/svelte/icons/shield-x";
  import Excerpt from "../../design/Excerpt.svelte";
  import { attempt } from "../../design/toast.svelte";
  import { answerPermission } from "../../platform";
  import type { Body } from "../../wire";
  import Fold from "./Fold.svelte";

  interface Props {
    message: string;
    request: Extract<Body, { type: "permission" }>;
    onanswered: () => void;
  }

  const { message, request, onanswered }: Props = $props();
  let answering = $state(false);

  const chosen = $derived(request.options.find(({ id }) => id === request.chosen));

  async function answer(option: string): Promise<void> {
    answering = true;
    if (await attempt(answerPermission(message, option))) onanswered();
    else answering = false;
  }
</script>

{#if request.open}
  <div class="card" role="group" aria-label="Permission request">
    <p class="lead"><ShieldQuestionMark size={15} /> The agent asks for permission</p>
    <p class="title selectable">{request.title}</p>
    {#if request.input}<Excerpt text={request.input} label="Input" />{/if}
    <div class="options">
      {#each request.options as option, index (index)}
        <button
          class="button {option.kind === 'allow_once' ? 'primary' : 'outlined'}"
          disabled={answering}
          onclick={() => answer(option.id)}
        >
          {option.name}
        </button>
      {/each}
    </div>
  </div>
{:else}
  <Fold>
    {#snippet summary()}
      {#if chosen?.kind.startsWith("allow")}<ShieldCheck size={15} />{:else}<ShieldX
          size={15}
        />{/if}
      <span class="truncated">{chosen?.name ?? "Not answered"} · {request.title}</span>
    {/snippet}
    <Excerpt text={request.input || request.title} label="Input" />
  </Fold>
{/if}

<style>
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: 14px;
    border: 1px solid color-mix(in srgb, var(--accent) 45%, var(--line));
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .lead {
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--accent);
    font-size: var(--type-control);
    font-weight: 500;
  }
  .title {
    font-weight: 600;
  }
  .options {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
  }
</style>
