// A frame is a box of a fixed shape in which each slide is shown, such as a stage that is scaled to
// fit the window. A deck without one takes whatever shape the window has.
import { isRoot, styleOf } from "../bridge/stage/elements";
import { hasSlideShape, heightOf, isSameBox, viewport, widthOf, type Box } from "./boxes";
import { isOpaque } from "./concealment";
import { inkOf, lineageOf, type Sight } from "./sight";

export interface Frame {
  depth: number;
  box: Box;
  /** This is the size before any scaling. */
  width: number;
  height: number;
  /** A frame with no look of its own lets the page's background show around it, as a margin. */
  isPainted: boolean;
}

export interface Size {
  width: number;
  height: number;
}

/** These are 16:9. The first is just larger than the viewport in which a deck is checked. */
const FLUID_SIZES: Size[] = [
  { width: 1440, height: 810 },
  { width: 1600, height: 900 },
  { width: 1920, height: 1080 },
];
const LEAST_NATURAL_WIDTH = 1280;
const LONGEST_SIDE = 3840;

function isPainted(element: Element): boolean {
  const { backgroundImage, backgroundColor, boxShadow, borderTopWidth } = styleOf(element);
  const isTinted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
  return isOpaque(element) || isTinted || boxShadow !== "none" || parseFloat(borderTopWidth) > 0;
}

/** Returns the panels that hold most of the text in view, outermost first. */
function holdersIn({ panels, pieces }: Sight): Element[] {
  const content = pieces.filter(({ control }) => !control);
  const lineages = content.map(({ element }) => lineageOf(element));
  return panels.filter(
    (panel) =>
      inkOf(content.filter((_, at) => lineages[at]!.includes(panel))) >= inkOf(content) * 0.6,
  );
}

/** A box whose `aspect-ratio` yields to a limit, such as `80vh`, has its shape from the window. */
function keepsRatio(element: HTMLElement): boolean {
  const { aspectRatio, width, height } = styleOf(element);
  const [, across, down] = /([\d.]+) \/ ([\d.]+)/.exec(aspectRatio) ?? [];
  const shape = parseFloat(width) / parseFloat(height);
  return Math.abs(shape / (Number(across) / Number(down)) - 1) < 0.02;
}

/** Returns the boxes in view that could be the frame, outermost first. */
export function framesIn(sight: Sight): Frame[] {
  const holders = holdersIn(sight);
  const boxFor = (element: Element) => sight.elements.get(element)!;
  return holders.flatMap((element) => {
    if (!(element instanceof HTMLElement) || element === document.documentElement) return [];
    const box = boxFor(element);
    const { offsetWidth: width, offsetHeight: height } = element;
    const { zoom } = styleOf(element);
    const isFluid = Math.abs(width / height - innerWidth / innerHeight) < 0.01;
    const isScaled = Math.abs(widthOf(box) / width - 1) > 0.01 || Number(zoom || 1) !== 1;
    const fits = widthOf(box) < innerWidth + 2 && heightOf(box) < innerHeight + 2;
    const hasOwnShape = fits && (isScaled || keepsRatio(element));
    if (isFluid ? !isScaled || width <= innerWidth : !hasOwnShape && !hasSlideShape(box)) return [];
    const layers = sight.panels.filter((it) => isSameBox(boxFor(it), box, 6) && !isRoot(it));
    const depth = lineageOf(element).length;
    return [{ depth, box, width, height, isPainted: layers.some(isPainted) }];
  });
}

/** Returns the outermost frame that nearly all the slides have. */
export function commonFrame(slides: Frame[][]): Frame | undefined {
  const isLike = (one: Frame) => (other: Frame) =>
    one.depth === other.depth &&
    Math.abs(one.width / one.height - other.width / other.height) < 0.01;
  const frame = slides
    .slice(0, 3)
    .flat()
    .find((one) => slides.filter((all) => all.some(isLike(one))).length >= slides.length * 0.75);
  const isPainted = frame && slides.some((all) => all.find(isLike(frame))?.isPainted);
  return frame && { ...frame, isPainted: Boolean(isPainted) };
}

/** Returns the frame of the slide in view, unless it fills the viewport already. */
export function frameToFill(sight: Sight, depth: number | undefined): Element | undefined {
  const frame = holdersIn(sight).find((element) => lineageOf(element).length === depth);
  return frame && !isSameBox(sight.elements.get(frame)!, viewport(), 0.6) ? frame : undefined;
}

/** Returns the viewport for a deck's exports. A fluid deck gets the height that its slides need. */
export function sizeFor(frame: Frame | undefined, neededHeights: number[]): Size {
  const [least] = FLUID_SIZES as [Size];
  if (!frame) {
    const needed = Math.max(...neededHeights.filter((it) => it <= FLUID_SIZES.at(-1)!.height));
    return FLUID_SIZES.find(({ height }) => height >= needed) ?? least;
  }
  // In a smaller viewport the deck might take itself to be on a phone.
  const isNatural = frame.width >= LEAST_NATURAL_WIDTH || frame.height >= least.height;
  const grown = isNatural ? 1 : least.height / frame.height;
  const scale = Math.min(grown, LONGEST_SIDE / Math.max(frame.width, frame.height));
  const height = Math.round(frame.height * scale);
  const ratio = [16 / 9, 4 / 3].find((it) => Math.abs(frame.width / frame.height - it) < 0.006);
  return { width: Math.round(ratio ? height * ratio : frame.width * scale), height };
}
