<script lang="ts">
  import Segments from "../design/Segments.svelte";
  import Row from "./Row.svelte";
  import { CARD, type Sharing } from "./sharing.svelte";

  const { sharing }: { sharing: Sharing } = $props();

  const SIZES = [
    { value: "whole", label: "Whole page" },
    { value: "card", label: "Share card" },
    { value: "custom", label: "Custom" },
  ] as const;
  const SCALES = [
    { value: "1", label: "1×" },
    { value: "2", label: "2×" },
  ] as const;
  const THEMES = [
    { value: "shown", label: "As shown" },
    { value: "light", label: "Light" },
    { value: "dark", label: "Dark" },
  ] as const;
  const BOUNDS = { min: 16, max: 16_000 };

  const sides = $derived(
    { whole: { width: null, height: null }, card: CARD, custom: sharing.custom }[sharing.size],
  );

  /** Typing a side makes the size a custom one, which keeps the other side as it stands. */
  function type(side: "width" | "height", pixels: number | null): void {
    sharing.custom = { ...sides, [side]: pixels };
    sharing.size = "custom";
  }
</script>

<Row label="Size">
  <Segments
    label="Size"
    options={SIZES}
    value={sharing.size}
    onchoose={(size) => (sharing.size = size)}
  />
  <div class="sides">
    <input
      class="input"
      type="number"
      aria-label="Width"
      placeholder="Window's width"
      {...BOUNDS}
      bind:value={() => sides.width, (pixels) => type("width", pixels)}
    />
    <span aria-hidden="true">×</span>
    <input
      class="input"
      type="number"
      aria-label="Height"
      placeholder="Full height"
      {...BOUNDS}
      bind:value={() => sides.height, (pixels) => type("height", pixels)}
    />
  </div>
</Row>
<Row label="Scale">
  <Segments
    label="Scale"
    options={SCALES}
    value={sharing.scale === 2 ? "2" : "1"}
    onchoose={(scale) => (sharing.scale = scale === "2" ? 2 : 1)}
  />
</Row>
<Row label="Theme">
  <Segments
    label="Theme"
    options={THEMES}
    value={sharing.theme}
    onchoose={(theme) => (sharing.theme = theme)}
  />
</Row>

<style>
  .sides {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-top: 6px;
    color: var(--muted);
  }
  input {
    min-height: 30px;
    padding-block: 4px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
