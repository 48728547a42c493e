// A drawing's boxes fit its labels only in the fonts that it was drawn with.

const LABEL_SIZE = "15px";

let context: CanvasRenderingContext2D | null | undefined;
let fonts: string[] | undefined;

function labelFonts(): string[] {
  const style = getComputedStyle(document.documentElement);
  const [text, code] = [style.getPropertyValue("--font"), style.getPropertyValue("--font-code")];
  return [`${LABEL_SIZE} ${text}`, `bold ${LABEL_SIZE} ${text}`, `${LABEL_SIZE} ${code}`];
}

/** Returns numbers that differ if the fonts for this text do. The first is its usual width. */
export function measureText(text: string): number[] {
  const words = text.replace(/\s+/g, " ");
  context ??= document.createElement("canvas").getContext("2d");
  return (fonts ??= labelFonts()).flatMap((font) => {
    if (!context) return [];
    context.font = font;
    const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText(words);
    return [width, fontBoundingBoxAscent + fontBoundingBoxDescent];
  });
}

/**
 * Adapts a drawing to other fonts. Its type shrinks by as much as they are wider, and
 * styles/drawing.css centres each label and lets it overflow.
 */
export function refit(markup: string, [drawn = 1]: number[], [present = 1]: number[]): string {
  const scale = Math.min(drawn / present, 1);
  return markup
    .replace(/<style>.*?<\/style>|<[^>]+>/gs, (tag) =>
      tag.replace(
        /(font-size(?::\s*|="))([\d.]+)(?=px|")/g,
        (_, name: string, size: string) => name + (Number(size) * scale).toFixed(2),
      ),
    )
    .replace("<svg", "<svg data-refitted");
}
