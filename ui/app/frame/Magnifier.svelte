<script lang="ts">
  // Scales a frame from outside, so that its page lays itself out as under a browser's zoom.
  import type { Snippet } from "svelte";
  import { DEVICES, type Lens } from "./lens.svelte";

  const { lens, children }: { lens?: Lens; children: Snippet } = $props();

  let room = $state(0);

  const width = $derived(lens?.device ? DEVICES[lens.device].width : null);
  // A device that is wider than the window is drawn smaller, and never cut off.
  const scale = $derived(Math.min(lens?.zoom ?? 1, width && room ? room / width : Infinity));
</script>

<div class={["magnifier", { device: width }]} bind:clientWidth={room}>
  <div
    class="glass"
    style:left={width ? `${Math.floor((room - width * scale) / 2)}px` : 0}
    style:width={width ? `${width}px` : `${100 / scale}%`}
    style:height="{100 / scale}%"
    style:transform={scale === 1 ? null : `scale(${scale})`}
  >
    {@render children()}
  </div>
</div>

<style>
  .magnifier {
    position: relative;
    height: 100%;
    overflow: clip;
  }
  .glass {
    position: absolute;
    top: 0;
    transform-origin: 0 0;
  }
  .device {
    background: var(--sunken);
  }
  .device .glass {
    outline: 1px solid var(--line-strong);
  }
</style>
