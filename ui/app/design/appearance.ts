import type { Appearance, Theme } from "../wire";
import { inkOn } from "./contrast";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let theme: Theme = "auto";

/** Paints the window as the system is, now and whenever that changes, unless a theme is set. */
export function followSystemTheme(): void {
  systemIsDark.addEventListener("change", paint);
  paint();
}

export function applyAppearance(appearance: Appearance): void {
  theme = appearance.theme;
  root.style.setProperty("--accent-on-dark", appearance.accent);
  root.style.setProperty("--accent-on-light", appearance.accent_light);
  root.style.setProperty("--column", `${appearance.max_width}px`);
  paint();
}

function paint(): void {
  const system = systemIsDark.matches ? "dark" : "light";
  root.dataset.theme = theme === "auto" ? system : theme;
  // The accent may be any colour, so the label of a filled button is chosen to suit it.
  root.style.accentColor = "var(--accent)";
  root.style.setProperty("--on-accent", inkOn(getComputedStyle(root).accentColor));
}
