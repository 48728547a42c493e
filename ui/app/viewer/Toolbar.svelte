<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Download from "@lucide/svelte/icons/download";
  import FileImage from "@lucide/svelte/icons/file-image";
  import FileText from "@lucide/svelte/icons/file-text";
  import Pin from "@lucide/svelte/icons/pin";
  import Radio from "@lucide/svelte/icons/radio";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import Menu from "../design/Menu.svelte";
  import { count } from "../design/count";
  import { formatMoment } from "../design/time";
  import { attempt } from "../design/toast.svelte";
  import NetworkMenu from "../frame/NetworkMenu.svelte";
  import { exportPage, showVersion } from "../platform";
  import type { Verdict, View } from "../wire";

  let { view, faultsOpen = $bindable() }: { view: View; faultsOpen: boolean } = $props();

  const REMARKS: Record<Verdict, string> = {
    passed: "",
    unchecked: "Not checked · ",
    failed: "Failed · ",
    kept: "Has errors · ",
  };
  const EXPORTS = [
    {
      label: "Export as PNG…",
      icon: FileImage,
      choose: () => attempt(exportPage(view.seat, "png")),
    },
    {
      label: "Export as PDF…",
      icon: FileText,
      choose: () => attempt(exportPage(view.seat, "pdf")),
    },
  ];

  /** Whether the window is pinned only because the person stepped back while following. */
  let browsing = false;

  const deleted = $derived(view.screen.type === "deleted");
  const versions = $derived(deleted ? [] : view.versions.toSorted((a, b) => b.number - a.number));
  const newest = $derived(versions[0]?.number ?? view.version);
  const previous = $derived(versions.find(({ number }) => number < view.version)?.number);
  const next = $derived(versions.findLast(({ number }) => number > view.version)?.number);
  const choices = $derived(
    versions.map(({ number, created_at, verdict }) => ({
      label: `Version ${number}`,
      note: REMARKS[verdict] + formatMoment(created_at),
      checked: number === view.version,
      choose: () => step(number),
    })),
  );

  const pinned = $derived(view.pinned);
  $effect(() => {
    if (!pinned) browsing = false;
  });

  function step(version: number | undefined): void {
    if (version === undefined) return;
    browsing ||= !view.pinned;
    const follow = browsing && version === newest;
    void attempt(showVersion(view.seat, follow ? null : version));
  }

  function togglePin(): void {
    browsing = false;
    void attempt(showVersion(view.seat, view.pinned ? null : view.version));
  }

  function onKey(event: KeyboardEvent): void {
    if (!event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    step(event.key === "ArrowLeft" ? previous : next);
  }
</script>

<svelte:window onkeydown={onKey} />

<header>
  <h1 class="for-screen-readers">{view.title}</h1>
  <nav aria-label="Versions">
    <!-- Not `disabled`, which would drop the keyboard's focus at the last step. -->
    <button
      class="button square"
      aria-label="Previous version"
      title="Previous version (Alt+Left)"
      aria-disabled={previous === undefined}
      onclick={() => step(previous)}
    >
      <ChevronLeft size={17} />
    </button>
    <Menu title="All versions" items={choices} disabled={deleted}>
      <span class="version" aria-live="polite">
        v{view.version} <span class="soft">of {newest}</span>
      </span>
      <ChevronDown size={13} />
    </Menu>
    <button
      class="button square"
      aria-label="Next version"
      title="Next version (Alt+Right)"
      aria-disabled={next === undefined}
      onclick={() => step(next)}
    >
      <ChevronRight size={17} />
    </button>
  </nav>
  <button
    class={["button follow", { pinned: view.pinned }]}
    disabled={deleted}
    title={view.pinned ? "Follow the newest version" : "Pin this version"}
    onclick={togglePin}
  >
    {#if view.pinned}<Pin size={14} /> Pinned{:else}<Radio size={15} /> Following{/if}
  </button>
  {#if view.faults.length > 0}
    <button
      class="button faults"
      aria-label="{count(view.faults.length, 'error')} in this page"
      title="Show the page's errors"
      aria-expanded={faultsOpen}
      onclick={() => (faultsOpen = !faultsOpen)}
    >
      <TriangleAlert size={15} />
      {view.faults.length}
    </button>
  {/if}
  <NetworkMenu {view} />
  <Menu title="Export" items={EXPORTS} align="end" disabled={view.screen.type !== "page"}>
    <Download size={15} />
    <span class="export">Export</span>
  </Menu>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding: 0 var(--space-2);
    border-bottom: var(--hairline);
    white-space: nowrap;
  }
  nav {
    display: flex;
  }
  .version {
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  .soft {
    color: var(--muted);
    font-weight: 400;
  }
  .follow {
    margin-right: auto;
    color: var(--muted);
  }
  .follow :global(svg) {
    color: var(--accent);
  }
  .pinned {
    background: var(--accent-wash);
    color: var(--accent);
  }
  .faults {
    color: var(--danger);
    font-variant-numeric: tabular-nums;
  }
  @media (max-width: 519px) {
    .export {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
