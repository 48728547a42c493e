<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";

  interface Props {
    noun: string;
    disabled?: boolean;
    onstep: (by: -1 | 1) => void;
  }

  const { noun, disabled = false, onstep }: Props = $props();

  const STEPS = [
    { by: -1, word: "Previous", Icon: ChevronUp },
    { by: 1, word: "Next", Icon: ChevronDown },
  ] as const;
</script>

<div>
  {#each STEPS as { by, word, Icon } (by)}
    <button
      class="button square"
      aria-label="{word} {noun}"
      title="{word} {noun}"
      {disabled}
      onclick={() => onstep(by)}
    >
      <Icon size={16} />
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
  }
</style>
