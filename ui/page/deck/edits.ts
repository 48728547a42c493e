// Changes to the page that last while one slide is captured, and are undone before the next move.
import { addStyleSheet, forceStyles } from "../bridge/stage/elements";

const undoers: Array<() => void> = [];

export function onUndo(undo: () => void): void {
  undoers.push(undo);
}

export function undoEdits(): void {
  for (const undo of undoers.splice(0).reverse()) undo();
}

export function restyle(element: Element, styles: Record<string, string>): void {
  const { style } = element as HTMLElement;
  if (!style) return;
  const before = style.cssText;
  forceStyles(element, styles);
  onUndo(() => (style.cssText = before));
}

export const addSheet = (scope: Document | ShadowRoot, css: string): void =>
  onUndo(addStyleSheet(css, scope));

export const hide = (element: Element): void =>
  restyle(element, { transition: "none", opacity: "0", visibility: "hidden" });
