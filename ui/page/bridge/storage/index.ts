import { installAsyncStorage } from "./async-storage";
import { installCookies } from "./cookies";
import { installIndexedDb } from "./indexeddb";
import { keepSaved } from "./saved";
import { installWebStorage } from "./web-storage";

/** Stands in for every kind of storage, all of which a sandboxed page is denied. */
export function installStorage(): void {
  keepSaved();
  installWebStorage();
  installAsyncStorage();
  installCookies();
  installIndexedDb();
}
