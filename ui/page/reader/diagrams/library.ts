// Loads Mermaid. A check starts with a quicker build, which has only the common kinds of diagram.
import type { Mermaid } from "mermaid";
import { create } from "../dom";

const COMMON_KIND = /^\s*(flowchart|graph|(sequence|state|class|er)Diagram)\b/m;

let checkBuild: Promise<Mermaid> | undefined;

/** This is the version's own copy, with every kind of diagram. */
export const wholeMermaid = async (): Promise<Mermaid> =>
  (await import("/.vitrine/builtin/mermaid.js")).default;

/** Starts to load the check's build, and gives it, if that is the one for this diagram. */
export function checkBuildFor(source: string): Promise<Mermaid> | undefined {
  const isSuited = window.__vitrine.mode === "check" && COMMON_KIND.test(source);
  return isSuited ? (checkBuild ??= loadCheckBuild()) : undefined;
}

/** Runs `work` with a Mermaid that can draw `source`. Only the whole one's failure counts. */
export async function withMermaid<T>(
  source: string,
  work: (mermaid: Mermaid) => Promise<T>,
): Promise<T> {
  const whole = () => wholeMermaid().then(work);
  return checkBuildFor(source)?.then(work).catch(whole) ?? whole();
}

/**
 * JavaScriptCore reuses a script's compiled code only under the same host name. Each showing has
 * its own, but a blob has none, so the stage compiles this script only once.
 */
async function loadCheckBuild(): Promise<Mermaid> {
  const response = await fetch("/.vitrine/builtin/scripts/mermaid-check.js");
  const address = URL.createObjectURL(await response.blob());
  const script: HTMLScriptElement & { mermaid?: Mermaid } = create("script", { src: address });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  URL.revokeObjectURL(address);
  return script.mermaid ?? wholeMermaid();
}
