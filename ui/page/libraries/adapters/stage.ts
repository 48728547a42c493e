import type { VitrineApi } from "../../bridge/api";

/** The bridge, which a page that was exported to run elsewhere may lack. */
export const bridge: VitrineApi | undefined = window.__vitrine;

/** Keeps a check or an export waiting until the work ends, however it ends. */
export function held<T>(work: Promise<T>): Promise<T> {
  bridge?.hold(work.catch(() => {}));
  return work;
}

/** The line of the document on which an inline script's or style's text starts. */
export function firstLine(element: HTMLElement): number {
  return Number(element.dataset.vitrineLine ?? 1);
}
