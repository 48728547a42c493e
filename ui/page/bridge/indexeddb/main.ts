// IndexedDB in memory, saved with the artifact's state. Built as page/indexeddb.js.
import * as memory from "fake-indexeddb";
import { Archive } from "./archive";
import { whileBusy } from "./scheduling";

/** What the bridge lends to this file. */
export interface Bridge {
  saved: Map<string, string>;
  write(key: string, value: string | null): void;
  expectWrites(work: Promise<unknown>): void;
  hold(work: Promise<unknown>): void;
  fail(error: unknown): void;
}

/** Gives `indexedDB` and its interfaces, by their global names. */
export function install(bridge: Bridge): Record<string, unknown> {
  const archive = new Archive(memory.indexedDB, bridge);
  whileBusy((work) => {
    bridge.hold(work);
    bridge.expectWrites(work.then(() => archive.saved()));
  });

  const events: EventTarget = Object.getPrototypeOf(memory.IDBTransaction.prototype);
  const { dispatchEvent } = events;
  events.dispatchEvent = function (event) {
    if (event.type === "complete" && this instanceof memory.IDBTransaction) archive.commit(this);
    try {
      return dispatchEvent.call(this, event);
    } catch (thrown) {
      // The library gathers what the page's listeners throw, and would then drop it.
      if (thrown instanceof AggregateError) thrown.errors.forEach((error) => bridge.fail(error));
      if (event.target instanceof memory.IDBRequest && event.target.transaction) throw thrown;
      return true;
    }
  };

  const { deleteDatabase } = memory.IDBFactory.prototype;
  memory.IDBFactory.prototype.deleteDatabase = function (name) {
    const request = deleteDatabase.call(this, name);
    request.addEventListener("success", () => archive.forget(name));
    return request;
  };

  archive.restore();
  return { ...memory };
}
