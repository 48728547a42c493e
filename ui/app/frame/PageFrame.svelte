<script lang="ts">
  // Holds a page in a sandboxed frame. A new address loads behind the old page and then replaces it
  // at the same scroll position and slide, so that nothing flashes or jumps.
  import { tick, untrack } from "svelte";
  import { PageChannel, type Holder } from "./channel";
  import type { HolderExtension } from "./holder-extension";
  import { hasFocus } from "./focus";
  import type { ScrollPosition } from "../../protocol/frame";

  interface Layer {
    url: string;
    /** This says which of the two boxes holds the frame. A frame that moved would load again. */
    box: 0 | 1;
    element?: HTMLIFrameElement;
    channel?: PageChannel;
    loaded?: boolean;
    isDrawn?: boolean;
    overdue: Promise<void>;
    /** The slide to open at, if it is not the one in view. */
    slide?: number;
  }

  interface Props {
    url: string | null;
    title: string;
    /** Whether the page at `url` is a deck. */
    isDeck?: boolean;
    holder: Omit<Holder, "resized">;
    onresize?: (height: number | null) => void;
    /** Called when the visible frame has a new document, or with null when there is no frame. */
    onshown?: (page: PageChannel | null) => void;
    /** Called just before that, with the address that the visible frame was given. */
    onaddress?: (url: string | null) => void;
    extension?: HolderExtension;
  }

  /** After this long, a page is shown even if it has not finished loading. */
  const LOAD_TIMEOUT_MS = 1500;
  /** A deck may have to pass every slide before the one that is wanted, so it gets longer. */
  const SLIDE_TIMEOUT_MS = 15_000;
  /** Time for a loaded page to scroll before it is uncovered. */
  const SETTLE_MS = 60;

  /** This long after its load, a page counts as drawn even if it has not said so. */
  const DRAW_TIMEOUT_MS = 5000;

  const { url, title, isDeck, holder, onresize, onshown, onaddress, extension }: Props = $props();

  let front = $state.raw<Layer | null>(null);
  let back = $state.raw<Layer | null>(null);
  let drawn = $state.raw<Layer | null>(null);
  let lastScroll: ScrollPosition | null = null;
  let lastSlide: number | null = null;
  let changes = 0;

  const layers = $derived([front, back].filter((layer) => layer !== null));
  // A parent's new object with the same address must not count as a change.
  const address = $derived(url);

  $effect(() => {
    const next = address;
    untrack(() => void change(next));
  });

  /** Gives the shown page the chance to save its state. */
  export async function flush(): Promise<void> {
    await front?.channel?.flush();
  }

  /** The shown page's channel, and that of the one loading underneath it. */
  export function channels(): PageChannel[] {
    return layers.flatMap((layer) => layer.channel ?? []);
  }

  /** Whether the page at `url` has yet to appear, or to finish loading. */
  export function isLoading(): boolean {
    return address !== null && (front?.url !== address || back !== null || drawn !== front);
  }

  async function awaitDrawing(layer: Layer): Promise<void> {
    const overdue = new Promise((end) => setTimeout(end, DRAW_TIMEOUT_MS));
    await Promise.race([layer.channel?.drawn, overdue]);
    layer.isDrawn = true;
    if (layer === front) drawn = layer;
  }

  function resized(): void {
    onresize?.(front?.channel?.height ?? null);
  }

  function announce(): void {
    extension?.setPage(front?.channel ?? null);
    onshown?.(front?.channel ?? null);
  }

  async function change(next: string | null, slide?: number): Promise<void> {
    const turn = ++changes;
    back = null;
    if (next === front?.url && !slide) return;
    await flush();
    if (turn !== changes) return;
    if (next === null) return replaceFront(null);
    const layer: Layer = {
      url: next,
      box: front?.box === 0 ? 1 : 0,
      slide,
      overdue: new Promise((end) => setTimeout(end, LOAD_TIMEOUT_MS)),
    };
    back = layer;
    setTimeout(() => reveal(layer), slideFor(layer) > 1 ? SLIDE_TIMEOUT_MS : LOAD_TIMEOUT_MS);
  }

  function restartAt(slide: number): void {
    if (back) back.slide = slide;
    else void change(address, slide);
  }

  /** Returns the slide that a new frame must show before it is uncovered, or 0 for none. */
  function slideFor(layer: Layer): number {
    if (!isDeck) return 0;
    return layer.slide ?? (front ? front.channel?.slide : lastSlide) ?? 0;
  }

  function connect(layer: Layer, element: HTMLIFrameElement): void {
    layer.element = element;
    layer.channel ??= new PageChannel(element, {
      ...holder,
      resized,
      started: () => layer === front && announce(),
      restartAt: (slide) => layer === front && restartAt(slide),
      onReviewMessage: (...heard) => layer === front && extension?.receive(...heard),
    });
  }

  async function onLoad(layer: Layer): Promise<void> {
    // Later loads are the page following its own links.
    if (layer.loaded) return;
    layer.loaded = true;
    void awaitDrawing(layer);
    if (!front && !lastScroll && !lastSlide) return reveal(layer);
    await Promise.race([layer.channel?.drawn, layer.overdue]);
    const scroll = (front === layer ? null : front?.channel?.scroll) ?? lastScroll;
    const isScrolled = scroll && (scroll.x || scroll.y);
    if (isScrolled) layer.channel?.scrollTo(scroll);
    // The person may turn the old version's slides while the new one is on its way.
    let slide = 0;
    while (layer === back && slide !== slideFor(layer)) {
      slide = slideFor(layer);
      await layer.channel?.goToSlide(slide);
    }
    if (isScrolled || slide) setTimeout(() => reveal(layer), SETTLE_MS);
    else await reveal(layer);
  }

  async function reveal(layer: Layer): Promise<void> {
    // A layer whose address has just been superseded would appear under another version's label.
    if (layer !== back || layer.url !== address) return;
    // The new frame gets the focus only if the old one had it, so that the keyboard goes on
    // scrolling.
    const hadFocus = document.hasFocus() && hasFocus(front?.element);
    replaceFront(layer);
    await tick();
    if (hadFocus) layer.element?.focus();
  }

  function replaceFront(layer: Layer | null): void {
    lastScroll = front?.channel?.scroll ?? lastScroll;
    lastSlide = front ? (front.channel?.slide ?? null) : lastSlide;
    front = layer;
    back = null;
    drawn = layer?.isDrawn ? layer : null;
    onaddress?.(layer?.url ?? null);
    announce();
    resized();
  }
</script>

<svelte:window onmessage={(event) => channels().forEach((channel) => channel.receive(event))} />

<div class="frames" aria-busy={(front?.url ?? null) !== address || back !== null}>
  {#each [0, 1] as box (box)}
    <div class={["box", { behind: front?.box !== box }]}>
      {#each layers.filter((layer) => layer.box === box) as layer (layer)}
        <iframe
          {title}
          class={{ front: layer === front }}
          inert={layer !== front}
          sandbox="allow-scripts allow-forms allow-modals allow-pointer-lock"
          allow="fullscreen *; autoplay *; clipboard-write *; gamepad *"
          src={layer.url}
          onload={() => onLoad(layer)}
          {@attach (element) => connect(layer, element)}
          {@attach () => () => layer.channel?.calls?.cancelAll()}
        ></iframe>
      {/each}
    </div>
  {/each}
  {#if !front}<div class="cover"></div>{/if}
</div>

<style>
  .frames {
    position: relative;
    height: 100%;
    overflow: clip;
    isolation: isolate;
  }
  .box,
  iframe,
  .cover {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  /* A page gets the background that a browser would give it, whatever the app's theme. */
  iframe {
    border: 0;
    outline: none;
    background: #fff;
    color-scheme: normal;
  }
  /*
   * Each step of a load would repaint all that lies over it, so a page loads almost wholly out of
   * view, in a box that is always there. With no part in view, its timers would be slowed down.
   */
  .behind {
    z-index: -1;
    translate: calc(100% - 4px) calc(100% - 4px);
  }
  .cover {
    background: var(--canvas);
  }
</style>
