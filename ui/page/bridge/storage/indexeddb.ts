// Few pages use IndexedDB, so its replacement is a bundle of its own, which is loaded on first use.
import { fail } from "../faults";
import type { IndexedDbBridge } from "../indexeddb/bridge";
import { requestSync } from "../own-files";
import { defineLazily } from "../../shared/properties";
import { holdStage as hold } from "../stage/pending-work";
import { entries, expectWrites, write } from "./saved-state";

const INTERFACES =
  "Cursor CursorWithValue Database Factory Index KeyRange ObjectStore OpenDBRequest Request Transaction VersionChangeEvent";

let loaded: Record<string, unknown> | undefined;

function load(): Record<string, unknown> {
  const address = new URL("/.vitrine/page/indexeddb.js", location.href).href;
  const source = `${requestSync(address).responseText};return indexedDbBundle.install(bridge)`;
  const bridge: IndexedDbBridge = {
    saved: new Map(entries("indexeddb")),
    write: (key, value) => write("indexeddb", key, value),
    expectWrites,
    hold,
    fail,
  };
  return new Function("bridge", source)(bridge);
}

export function installIndexedDb(): void {
  for (const name of ["indexedDB", ...INTERFACES.split(" ").map((kind) => `IDB${kind}`)]) {
    defineLazily(window, name, () => (loaded ??= load())[name]);
  }
}
