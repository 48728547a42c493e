// How large a window draws its page, and at which device's width.

export const DEVICES = {
  phone: { label: "Phone", width: 390 },
  tablet: { label: "Tablet", width: 820 },
};

const STOPS = [0.3, 0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];
/** Nearer to a stop than this counts as being at it. */
const SLACK = 0.005;

export class Lens {
  zoom = $state(1);
  device: keyof typeof DEVICES | null = $state(null);

  zoomBy(factor: number): void {
    const zoom = Math.max(STOPS[0]!, Math.min(this.zoom * factor, STOPS.at(-1)!));
    this.zoom = Math.abs(zoom - 1) < 1e-6 ? 1 : zoom;
  }

  zoomIn(): void {
    this.zoom = STOPS.find((stop) => stop > this.zoom + SLACK) ?? this.zoom;
  }

  zoomOut(): void {
    this.zoom = STOPS.findLast((stop) => stop < this.zoom - SLACK) ?? this.zoom;
  }
}
