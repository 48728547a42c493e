/** A colour is red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = [number, number, number, number];

const parsed = new Map<string, Colour>();
let context: CanvasRenderingContext2D | null | undefined;

/** Paints the colour and reads it back, which works for every colour space. */
function sample(css: string): Colour {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return [0, 0, 0, 0];
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

function read(css: string): Colour {
  const [, red, green, blue, alpha = 1] =
    /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css) ?? [];
  return red ? ([red, green, blue, alpha].map(Number) as Colour) : sample(css);
}

/** Reads a computed colour. */
export function parseColour(css: string): Colour {
  if (!parsed.has(css)) parsed.set(css, read(css));
  return parsed.get(css) as Colour;
}

/** Returns `top` painted over an opaque colour. */
export function blend(top: Colour, under: Colour): Colour {
  const mix = (channel: 0 | 1 | 2) => top[channel] * top[3] + under[channel] * (1 - top[3]);
  return [mix(0), mix(1), mix(2), 1];
}

function luminance([red, green, blue]: Colour): number {
  const linear = (byte: number) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** Returns WCAG's contrast ratio, from 1 to 21. */
export function contrast(one: Colour, other: Colour): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

export function hex(colour: Colour): string {
  const digits = colour.slice(0, 3).map((byte) => Math.round(byte).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}
