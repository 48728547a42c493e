import { guardCallbacks, guardHandlerAttributes } from "./callbacks";
import { listenForExceptions, watchAnnouncements } from "./exceptions";
import { watchHosts } from "./hosts";
import { intercept } from "./intercept";
import { watchResizeObservers } from "./noise";
import { listenForResources, watchResources } from "./resources";
import { watchWorkers } from "./workers";

export { fail } from "./exceptions";
export { report } from "./reports";

function listenForFaults(): void {
  listenForExceptions();
  listenForResources();
  guardHandlerAttributes();
}

/** Must run before any other script, so that its listeners come first and its guards are innermost. */
export function watchFaults(): void {
  listenForFaults();
  guardCallbacks();
  watchHosts();
  watchResources();
  watchWorkers();
  watchResizeObservers();
  watchAnnouncements();

  // Opening the document, as a late write() does, drops every listener.
  intercept(Document.prototype, "open", (proceed) => {
    const opened = proceed();
    listenForFaults();
    return opened;
  });
  for (const name of ["write", "writeln"]) {
    intercept(Document.prototype, name, (proceed, _, written: Document) => {
      if (written !== document || document.readyState === "loading") return proceed();
      // A script that is being run may not replace the document, and its write is ignored.
      if (!document.currentScript) document.open();
      proceed();
      listenForFaults();
    });
  }
}
