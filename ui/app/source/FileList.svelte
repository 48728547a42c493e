<script lang="ts">
  // A version's files: a column where there is room for one.
  interface Props {
    files: string[];
    current: string;
    edited: string[];
    onchoose: (path: string) => void;
  }

  const { files, current, edited, onchoose }: Props = $props();
</script>

<nav aria-label="Files">
  {#each files as path (path)}
    {const cut = $derived(path.lastIndexOf("/") + 1)}
    <button title={path} aria-current={path === current} onclick={() => onchoose(path)}>
      <span class="folder truncated">{path.slice(0, cut)}</span><span class="name truncated">
        {path.slice(cut)}
      </span>
      {#if edited.includes(path)}<span class="dot" role="img" aria-label="edited"></span>{/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    flex: none;
    width: 180px;
    padding: var(--space-2);
    overflow-y: auto;
    border-right: var(--hairline);
    font-size: var(--type-control);
  }
  button {
    display: flex;
    align-items: center;
    width: 100%;
    height: 28px;
    padding: 0 var(--space-2);
    border-radius: var(--radius-small);
    outline-offset: -2px;
  }
  button:hover,
  [aria-current="true"] {
    background: var(--hover);
  }
  [aria-current="true"] {
    font-weight: 600;
  }
  .folder {
    flex-shrink: 100;
    color: var(--muted);
  }
  .dot {
    flex: none;
    width: 6px;
    height: 6px;
    margin-left: auto;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
