/** Makes a copy of a reader's document look as one that was drawn for an export. */
export function putControlsAway(): void {
  const figure = document.querySelector(".reader-figure");
  if (!figure && !document.querySelector(".reader-report")) return;
  document.documentElement.removeAttribute("data-controls");
  for (const scroller of document.querySelectorAll("[data-more-left], [data-more-right]")) {
    for (const side of ["left", "right"]) scroller.removeAttribute(`data-more-${side}`);
  }
  // A viewport shows only a part of its drawing, which goes back to where it came from.
  const drawing = document.querySelector(".reader-plane > .reader-drawing");
  if (!drawing) return;
  figure?.replaceChildren(drawing);
  document.querySelector(".reader-drawing:empty")?.replaceWith(drawing);
  document.querySelector(".reader-lightbox")?.remove();
}
