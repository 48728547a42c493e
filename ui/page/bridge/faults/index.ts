import type { Report } from "../../../app/wire";
import { config } from "../config";

const post = fetch.bind(window);
export const collected: Report[] = [];

export function report(found: Report): void {
  collected.push(found);
  if (config.mode === "live")
    post("/.vitrine/errors", { method: "POST", body: JSON.stringify(found) }).catch(() => {});
}

export function fail(error: unknown): void {
  report({ type: "problem", kind: "runtime", message: String(error), frames: [] });
}

export function watchFaults(): void {
  addEventListener("error", ({ message, filename, lineno, colno }) => {
    const frames = [{ url: filename, line: lineno, column: colno }];
    report({ type: "problem", kind: "runtime", message, frames });
  });
  addEventListener("unhandledrejection", (event) => fail(event.reason));
}
