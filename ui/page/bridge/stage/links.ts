// WebKitGTK prints a link as plain text, and no script can tell where printing will put it. So each
// gets a tint of its own, too faint to see, which the app finds in the PDF and makes a link again.
import { isOwn } from "../own-files";
import { forceStyles, isRoot, laidOut, root, styleOf } from "./elements";
import { isContained } from "./paper/backdrop";
import { px, spanOf } from "./paper/geometry";
import { pacedEach, pacedFilter } from "./progress";

/**
 * This says what the tint at the same index links to. A tint with neither field is a destination.
 */
export interface Tint {
  url?: string;
  /** This is the index of the destination. */
  to?: number;
}

export const MOST_TINTS = 64 * 256;
const OUTSIDE = ["http:", "https:", "mailto:", "tel:"];

const tintAt = (index: number) => ({
  "background-color": `rgba(1, ${254 - (index >> 8)}, ${index & 255}, 0.004)`,
  "print-color-adjust": "exact",
});

/** A printer may dither a tint, so a destination gets only a dot of it where that can be placed. */
function paintDot(top: number, index: number): void {
  const dot = root().appendChild(document.createElement("vitrine-tint"));
  const place = { position: "absolute", top: px(Math.max(top, 0) + 2), left: "0", padding: "1px" };
  forceStyles(dot, { all: "initial", ...place, ...tintAt(index) });
}

function paint(element: Element, index: number): void {
  const tinted = tintAt(index);
  const { backgroundColor, backgroundClip, position } = styleOf(element);
  if (backgroundColor === "rgba(0, 0, 0, 0)" && backgroundClip !== "text") {
    return forceStyles(element, tinted);
  }
  const cover = element.appendChild(document.createElement("vitrine-tint"));
  forceStyles(cover, { ...tinted, position: "absolute", inset: "0" });
  if (position === "static") forceStyles(element, { position: "relative" });
}

function targetOf({ hash }: URL): Element | null {
  const name = hash.slice(1);
  const named = (id: string) => document.getElementById(id) ?? document.getElementsByName(id)[0];
  try {
    return named(name) ?? named(decodeURIComponent(name)) ?? null;
  } catch {
    return null;
  }
}

/** Each of `marked` becomes a destination, whose tint has the same index. */
export async function tintLinks(marked: Element[] = []): Promise<Tint[]> {
  const tints: Tint[] = marked.map(() => ({}));
  const destinations = new Map(marked.map((element, index) => [element, index]));
  const here = document.baseURI.split("#")[0];

  function tintFor(url: URL): Tint | null {
    if (!isOwn(url)) return OUTSIDE.includes(url.protocol) ? { url: url.href } : null;
    const target = url.href.split("#")[0] === here ? targetOf(url) : null;
    if (!target || isRoot(target)) return null;
    if (!destinations.has(target)) destinations.set(target, tints.push({}) - 1);
    return { to: destinations.get(target) };
  }

  const links = await pacedFilter(laidOut(), ({ localName }) => localName === "a");
  await pacedEach(links, (link) => {
    // An address that does not parse has no scheme but ":".
    if (!(link instanceof HTMLAnchorElement) || link.protocol === ":") return;
    const tint = tints.length < MOST_TINTS - 1 && tintFor(new URL(link.href));
    if (!tint) return;
    const index = tints.push(tint) - 1;
    // An inline box is only as high as its line of text, whatever it holds.
    const children = styleOf(link).display === "inline" ? [...link.children] : [];
    for (const each of [link, ...children.filter(isBox)]) paint(each, index);
  });
  // All are measured before any is painted, which would have the page laid out again each time.
  const targets = [...destinations].map(([target, index]) => {
    // An empty anchor paints nothing.
    const isEmpty = target.getBoundingClientRect().width === 0;
    const element = (isEmpty && (target.nextElementSibling ?? target.parentElement)) || target;
    return {
      element,
      index,
      top: spanOf(element).top,
      isDrawn: element.getClientRects().length > 0,
    };
  });
  const printsAsMeasured = isContained();
  await pacedEach(targets, ({ element, index, top, isDrawn }) => {
    if (printsAsMeasured && isDrawn) paintDot(top, index);
    else paint(element, index);
  });
  return tints;
}

const isBox = (element: Element): boolean =>
  styleOf(element).display !== "inline" || element.matches("img, svg, canvas, video");
