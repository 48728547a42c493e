<script lang="ts">
  import AppWindow from "@lucide/svelte/icons/app-window";
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import Component from "@lucide/svelte/icons/component";
  import FileText from "@lucide/svelte/icons/file-text";
  import Shapes from "@lucide/svelte/icons/shapes";
  import Workflow from "@lucide/svelte/icons/workflow";
  import type { LucideIcon } from "@lucide/svelte";
  import { attempt } from "../../design/toast.svelte";
  import { openArtifact } from "../../platform";
  import type { Body, Kind } from "../../wire";

  const { row, newest }: { row: Extract<Body, { type: "artifact" }>; newest: boolean } = $props();

  const KINDS: Record<Kind, { icon: LucideIcon; label: string }> = {
    html: { icon: AppWindow, label: "Page" },
    markdown: { icon: FileText, label: "Document" },
    react: { icon: Component, label: "React app" },
    mermaid: { icon: Workflow, label: "Diagram" },
    svg: { icon: Shapes, label: "Drawing" },
  };

  const kind = $derived(KINDS[row.kind]);
</script>

<button
  class={{ newest }}
  aria-label="Open {row.title}, v{row.version}"
  onclick={() => attempt(openArtifact(row.artifact, newest ? null : row.version))}
>
  <span class="icon"><kind.icon size={20} /></span>
  <span class="words">
    <span class="title truncated">{row.title}</span>
    <span class="note truncated">
      {kind.label} · v{row.version}{newest ? "" : " · earlier version"}
    </span>
  </span>
  <span class="open">Open <ArrowUpRight size={15} /></span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    max-width: 560px;
    padding: 10px 14px 10px 10px;
    border: var(--hairline);
    border-radius: 14px;
    transition: border-color 120ms;
  }
  .newest {
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  button:hover {
    border-color: color-mix(in srgb, var(--accent) 55%, var(--line));
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 42px;
    height: 42px;
    border-radius: 9px;
    background: var(--hover);
    color: var(--muted);
  }
  .newest .icon {
    background: linear-gradient(145deg, color-mix(in srgb, var(--accent) 78%, #fff), var(--accent));
    color: var(--on-accent);
  }
  .words {
    display: grid;
    flex: 1;
    line-height: 1.4;
  }
  .title {
    font-weight: 600;
  }
  .note {
    color: var(--muted);
    font-size: var(--type-small);
  }
  .open {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    color: var(--muted);
    font-size: var(--type-control);
    font-weight: 500;
  }
  button:hover .open {
    color: var(--accent);
  }
</style>
