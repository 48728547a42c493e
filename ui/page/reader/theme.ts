export type Theme = "light" | "dark";

const root = document.documentElement;
const listeners = new Set<() => void>();
let printing = false;

export function currentTheme(): Theme {
  return root.dataset.theme === "dark" ? "dark" : "light";
}

export function onThemeChange(listener: () => void): void {
  listeners.add(listener);
}

/** Keeps the document in the reader's chosen theme, or else the app's. Paper is always light. */
export function followTheme(): void {
  new MutationObserver(paint).observe(root, { attributeFilter: ["data-vitrine-theme"] });
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      printing = type === "beforeprint";
      paint();
    });
  }
  paint();
}

/** Going back to the app's own theme forgets the choice, so that the reader follows it again. */
export function toggleTheme(): void {
  const next = currentTheme() === "dark" ? "light" : "dark";
  window.__vitrine.reading.set("theme", next === root.dataset.vitrineTheme ? "auto" : next);
  paint();
}

/** Reads styles as they would be under `theme`. Nothing is painted meanwhile. */
export function underTheme<T>(theme: Theme, read: () => T): T {
  const shown = currentTheme();
  root.dataset.theme = theme;
  try {
    return read();
  } finally {
    root.dataset.theme = shown;
  }
}

function paint(): void {
  const chosen = window.__vitrine.reading.get("theme");
  const wanted = chosen === "light" || chosen === "dark" ? chosen : root.dataset.vitrineTheme;
  const theme = wanted === "dark" && !printing ? "dark" : "light";
  if (root.dataset.theme === theme) return;
  root.dataset.theme = theme;
  for (const listener of listeners) listener();
}
