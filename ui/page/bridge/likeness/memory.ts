// What a likeness needs and the document does not tell, noted as the page runs.
import { heard } from "../faults/callbacks";
import { intercept } from "../faults/intercept";
import { blobAt } from "../own-files";
import { themeSheet } from "../theme";

interface Watch {
  callback: IntersectionObserverCallback;
  /** Whether each is in view. */
  targets: Map<Element, boolean>;
}

export type Memory = ReturnType<typeof startMemory>;

function rememberWatches(): Map<IntersectionObserver, Watch> {
  const all = new WeakMap<IntersectionObserver, Watch>();
  // Only those with targets, so that the others can be collected.
  const busy = new Map<IntersectionObserver, Watch>();
  const { prototype } = IntersectionObserver;
  intercept(window, "IntersectionObserver", (proceed, args) => {
    const watch: Watch = { callback: args[0], targets: new Map() };
    if (typeof watch.callback !== "function") return proceed();
    args[0] = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries) {
        if (watch.targets.has(target)) watch.targets.set(target, isIntersecting);
      }
      watch.callback.call(observer, entries, observer);
    };
    const observer: IntersectionObserver = proceed();
    all.set(observer, watch);
    return observer;
  });
  for (const method of ["observe", "unobserve", "disconnect"]) {
    intercept(prototype, method, (proceed, [target], observer) => {
      proceed();
      const watch = all.get(observer);
      if (method === "observe") watch?.targets.set(target, watch.targets.get(target) ?? false);
      else if (method === "unobserve") watch?.targets.delete(target);
      else watch?.targets.clear();
      if (watch?.targets.size) busy.set(observer, watch);
      else busy.delete(observer);
    });
  }
  return busy;
}

export function startMemory() {
  const shadows = new WeakMap<Element, ShadowRoot>();
  intercept(Element.prototype, "attachShadow", (proceed, _, host) => {
    const root = proceed();
    shadows.set(host, root);
    return root;
  });
  // Only the bridge has listened so far.
  heard.delete("scroll");
  return {
    blobAt,
    themeSheet,
    later: setTimeout.bind(window),
    watches: rememberWatches(),
    hearsScrolling: () => heard.has("scroll"),
    shadowOf: (host: Element) => host.shadowRoot ?? shadows.get(host),
  };
}
