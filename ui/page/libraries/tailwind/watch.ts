import { bridge, firstLine, holdUntilDone } from "../adapters/bridge";
import { type Setup, stylesFor } from "./styles";

const AUTHORED = 'style[type="text/tailwindcss"]';

export interface Tailwind {
  /** Starts afresh, after the configuration has changed. */
  reconfigure(): void;
  /** Prepares these classes before any element has them. */
  addClasses(names: Iterable<string>): Promise<void>;
}

/** Tailwind makes no stylesheet at all from faulty input, so this breaks the page. */
function reportFault(error: unknown, styles: HTMLElement[], skipped: number): void {
  if (!bridge) return reportError(error);
  const { reason, line = 0 } = error as { reason?: string; line?: number };
  const frames = [];
  let within = line - skipped;
  for (const style of styles) {
    const length = style.textContent.split("\n").length;
    if (within >= 1 && within <= length) {
      frames.push({ url: document.URL, line: firstLine(style) + within - 1 });
    }
    within -= length;
  }
  const message = `Tailwind: ${reason ?? String(error)}`;
  bridge.report({ type: "problem", kind: "runtime", message, frames });
}

/**
 * Keeps a stylesheet in step with the document's classes. All of the work is done in microtasks,
 * so a new class has its style before the next paint. The input stylesheet is `base`, followed by
 * the page's own.
 */
export function watchClasses(setupFor: (css: string) => Setup, base = ""): Tailwind {
  const sheet = document.createElement("style");
  const classes = new Set<string>();
  let current: { css: string; add: ReturnType<typeof stylesFor>; count: number } | undefined;
  let queue = Promise.resolve();

  async function update(): Promise<void> {
    // Waiting for the body puts this sheet after the page's own, where the CDN's script has it.
    if (!document.body) return;
    if (!sheet.isConnected) document.head.append(sheet);
    const styles = [...document.querySelectorAll<HTMLElement>(AUTHORED)];
    const css = [base, ...styles.map((style) => style.textContent)].join("\n");
    if (css === current?.css && classes.size === current.count) return;
    try {
      if (css !== current?.css) current = { css, add: stylesFor(setupFor(css)), count: 0 };
      const added = [...classes].slice(current.count);
      current.count = classes.size;
      const text = await current.add(added);
      // Setting even the same text would have the whole document styled again.
      if (text !== undefined && text !== sheet.textContent) sheet.textContent = text;
    } catch (error) {
      current = { css, add: async () => undefined, count: classes.size };
      reportFault(error, styles, base.split("\n").length);
    }
  }

  const schedule = () => (queue = holdUntilDone(queue.then(update)));

  function collect(element: Element): void {
    for (const name of element.classList) classes.add(name);
  }

  function collectTree(node: Node): void {
    if (!(node instanceof window.Element)) return;
    collect(node);
    node.querySelectorAll("[class]").forEach(collect);
  }

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === "attributes") collect(target as Element);
      else addedNodes.forEach(collectTree);
    }
    schedule();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
  collectTree(document.documentElement);
  schedule();

  return {
    reconfigure() {
      queue = queue.then(() => (current = undefined));
      schedule();
    },
    addClasses(names) {
      for (const name of names) classes.add(name);
      return schedule();
    },
  };
}
