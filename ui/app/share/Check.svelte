<script lang="ts">
  // A checkbox whose note says what ticking it means just now.
  interface Props {
    label: string;
    note?: string;
    checked: boolean;
    /** There is nothing for it to apply to. */
    idle?: boolean;
  }

  let { label, note, checked = $bindable(), idle = false }: Props = $props();
  const id = $props.id();
</script>

<label class={{ idle }}>
  <input
    type="checkbox"
    aria-label={label}
    aria-describedby={note ? id : undefined}
    disabled={idle}
    bind:checked={() => checked && !idle, (ticked) => (checked = ticked)}
  />
  <span class="name">{label}</span>
  {#if note}<span {id} class="note">{note}</span>{/if}
</label>

<style>
  label {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding-block: 3px;
    font-size: var(--type-control);
  }
  input {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 0;
    translate: 0 2px;
  }
  .name {
    flex: none;
    font-weight: 500;
  }
  .note {
    font-size: var(--type-small);
  }
  .note,
  .idle {
    color: var(--muted);
  }
</style>
