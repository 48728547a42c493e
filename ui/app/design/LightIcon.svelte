<script lang="ts">
  // The build has every Lucide icon drawn by this, in place of Lucide's own component. That one
  // makes each attribute reactive, which costs a window about a megabyte.
  import type { LucideIconData } from "@lucide/svelte";
  import type { ClassValue } from "svelte/elements";

  interface Props {
    icon: LucideIconData;
    size?: number;
    color?: string;
    fill?: string;
    strokeWidth?: number;
    class?: ClassValue;
    role?: "img";
    "aria-label"?: string;
  }

  const {
    icon,
    size = 24,
    color = "currentColor",
    fill = "none",
    strokeWidth = 2,
    class: classes,
    role,
    "aria-label": label,
  }: Props = $props();

  function draw(svg: SVGElement): void {
    const shapes = icon.node.map(([tag, attributes]) => {
      const shape = document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
      return shape;
    });
    svg.replaceChildren(...shapes);
  }
</script>

<svg
  class={["lucide", classes]}
  width={size}
  height={size}
  viewBox="0 0 24 24"
  {fill}
  stroke={color}
  stroke-width={strokeWidth}
  stroke-linecap="round"
  stroke-linejoin="round"
  {role}
  aria-label={label}
  aria-hidden={label ? undefined : true}
  {@attach draw}
></svg>
