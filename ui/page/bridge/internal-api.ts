import type { Mode, Report } from "../../protocol/wire";
import type { Prepared } from "./prepared";
import type { installStage } from "./stage";

/**
 * The bridge offers this to the reader, the React runtime and the stage, as `window.__vitrine`.
 * Stored versions keep their own copies of the libraries that call it, so its names cannot change.
 */
export interface VitrineApi {
  mode: Mode;
  /** This is true when a person is using the page. */
  isInteractive: boolean;
  report(report: Report): void;
  /** Reports a caught exception as if it were uncaught. */
  fail(error: unknown): void;
  /** Keeps the stage from settling, and a window from showing the page, until the work ends. */
  hold(work: Promise<unknown>): void;
  /** Counts a step of long work as progress, and lets other tasks run if none has for a while. */
  breathe(): Promise<void>;
  /** Reads and writes the reader's preferences, which all artifacts share. */
  reading: { get(key: string): string | undefined; set(key: string, value: string): void };
  prepared: Prepared;
  /** This is present only in a check or an export. */
  stage?: ReturnType<typeof installStage>;
}

declare global {
  interface Window {
    readonly __vitrine: VitrineApi;
  }
}

export function exposeApi(api: VitrineApi): void {
  Object.defineProperty(window, "__vitrine", { value: Object.freeze(api) });
}
