// Finds room for the decisions and the evidence in a page that was not laid out for them.

function isLocked(): boolean {
  const own = getComputedStyle(document.documentElement).overflowY;
  return /hidden|clip/.test(own === "visible" ? getComputedStyle(document.body).overflowY : own);
}

/** Whether the page is a screen, with nothing under it to scroll to. */
function fillsScreen(): boolean {
  if (isLocked() || document.querySelector(".reader-figure")) return true;
  return [...document.querySelectorAll("body > *, body > * > *")].some((element) => {
    const { position, pointerEvents, zIndex } = getComputedStyle(element);
    const isCover = position === "fixed" && pointerEvents !== "none" && !zIndex.startsWith("-");
    return isCover && element.clientHeight >= window.innerHeight && element.childElementCount > 0
      ? element.clientWidth > window.innerWidth * 0.9
      : false;
  });
}

/**
 * A report takes them as its last section. Any other page keeps its body to itself: they follow
 * it, or in a window that cannot scroll they wait in a drawer.
 */
export function place(host: HTMLElement, drawer: HTMLElement, isLive: boolean): void {
  const { body, documentElement: root } = document;
  const report = document.querySelector(".reader-report");
  const layout = report ? "report" : isLive && fillsScreen() ? "drawer" : "footer";
  if (host.dataset.layout !== layout) {
    host.dataset.layout = layout;
    drawer.toggleAttribute("open", layout !== "drawer");
  }
  host.dataset.shade = root.dataset.vitrineTheme;
  if (!host.isConnected) (report ?? root).append(host);
  if (layout !== "footer") return;
  if (isLocked()) root.style.setProperty("overflow-y", "auto", "important");
  // A body of a set height lets its content spill over whatever follows it.
  const spills = getComputedStyle(body).overflowY === "visible";
  const spill =
    spills && body !== document.scrollingElement ? body.scrollHeight - body.clientHeight : 0;
  host.style.setProperty("--spill", `${spill}px`);
}
