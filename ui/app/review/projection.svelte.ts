// Maps between a page's pixels and those of the overlay, however its frame is scaled or placed.
import type { Box, Point } from "./protocol";

/** Of a pin, with a little air. */
const PIN_PX = 23;

export class Projection {
  /** The frame, in the overlay's pixels. */
  frame: Box = $state.raw({ x: 0, y: 0, width: 0, height: 0 });
  #scale = $state(1);

  /** Follows a frame until the function that it gives is called. */
  follow(frame: HTMLElement, overlay: HTMLElement): () => void {
    const measure = (): void => {
      const [inner, outer] = [frame.getBoundingClientRect(), overlay.getBoundingClientRect()];
      const own = outer.width / overlay.offsetWidth || 1;
      const [x, y] = [(inner.x - outer.x) / own, (inner.y - outer.y) / own];
      this.frame = { x, y, width: inner.width / own, height: inner.height / own };
      this.#scale = inner.width / own / frame.offsetWidth || 1;
    };
    const sizes = new ResizeObserver(measure);
    const styles = new MutationObserver(measure);
    for (const element of [frame, overlay]) sizes.observe(element);
    for (let each: HTMLElement | null = frame; each; each = each.parentElement) {
      styles.observe(each, { attributeFilter: ["style", "class"] });
    }
    const moves = ["scroll", "transitionend"];
    for (const type of moves) addEventListener(type, measure, true);
    return () => {
      for (const observer of [sizes, styles]) observer.disconnect();
      for (const type of moves) removeEventListener(type, measure, true);
    };
  }

  /** From the page's pixels to the overlay's, counted from the frame's corner. */
  box({ x, y, width, height }: Box): Box {
    const scale = this.#scale;
    return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
  }

  /** Where pins go: inside the frame while their places are, and never on top of one another. */
  pins<Pin extends { box: Box; pin: Point }>(wanted: Pin[]): (Pin & Point)[] {
    const { width, height } = this.frame;
    const placed: (Pin & Point)[] = [];
    for (const each of wanted) {
      const box = this.box(each.box);
      if (box.y > height || box.y + box.height < 0 || box.x > width || box.x + box.width < 0)
        continue;
      let x = clamp(each.pin.x * this.#scale, PIN_PX / 2, width - PIN_PX);
      const y = clamp(each.pin.y * this.#scale, Math.min(PIN_PX / 2, box.y + box.height), height);
      const isTaken = (other: Point) =>
        Math.abs(other.x - x) < PIN_PX && Math.abs(other.y - y) < PIN_PX - 3;
      let step = -PIN_PX;
      while (placed.some(isTaken)) {
        if (x + step < PIN_PX / 2) step = PIN_PX;
        x += step;
      }
      placed.push({ ...each, x, y });
    }
    return placed;
  }
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

export const styleOf = ({ x, y, width, height }: Box): string =>
  `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
