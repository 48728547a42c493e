// A frozen chart cannot redraw itself for a narrower page, so it is scaled down.

/** Less room than this share of its width means that the parent only wrapped it. */
const LEAST_SHARE = 0.2;

function roomIn(parent: Element): number {
  const { paddingLeft, paddingRight } = getComputedStyle(parent);
  return parent.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

/** `fitted` has the width that each element was given when the viewport was `original` wide. */
export function keepFitted(fitted: Map<HTMLElement, number>, original: number): void {
  let known = 0;

  function refit(): void {
    const width = document.documentElement.offsetWidth;
    if (known === (known = width)) return;
    const displays = [...fitted.keys()].map(({ style }) => style.display);
    // A set width props up the grid around it, so the room is measured with all of them gone.
    for (const { style } of fitted.keys()) style.display = "none";
    const shares = [...fitted].map(([{ parentElement }, own]) => roomIn(parentElement!) / own);
    [...fitted.keys()].forEach(({ style }, index) => {
      const share = shares[index]!;
      const isCramped = Math.abs(width - original) > 20 && share > LEAST_SHARE && share < 0.99;
      style.display = displays[index]!;
      style.zoom = isCramped ? String(share) : "";
    });
  }

  if (fitted.size === 0) return;
  refit();
  new ResizeObserver(refit).observe(document.documentElement);
}
