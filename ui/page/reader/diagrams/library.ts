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

async function loadCheckBuild(): Promise<Mermaid> {
  // Without its port, the address is the same for every check, and the webview keeps the script.
  const address = new URL("/.vitrine/builtin/scripts/mermaid-check.js", location.href);
  address.port = "";
  const script: HTMLScriptElement & { mermaid?: Mermaid } = create("script", {
    src: address.href,
    crossorigin: "",
  });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  return script.mermaid ?? wholeMermaid();
}
