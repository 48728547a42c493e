// Few pages use IndexedDB, so its stand-in is a file of its own, which the first use loads.
import { fail } from "../faults";
import type { Bridge } from "../indexeddb/main";
import { requestNow } from "../own-files";
import { defineLazily } from "../patch";
import { hold } from "../stage";
import { entries, expectWrites, write } from "./saved";

const INTERFACES =
  "Cursor CursorWithValue Database Factory Index KeyRange ObjectStore OpenDBRequest Request Transaction VersionChangeEvent";

let loaded: Record<string, unknown> | undefined;

function load(): Record<string, unknown> {
  const address = new URL("/.vitrine/page/indexeddb.js", location.href).href;
  const source = `${requestNow(address).responseText};return standIn.install(bridge)`;
  const bridge: Bridge = {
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
