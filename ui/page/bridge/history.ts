// A sandboxed document may change the query and the fragment of its address, but not the path.
import { isOwn, resolve } from "./own-files";

export function installHistory(): void {
  for (const name of ["pushState", "replaceState"] as const) {
    const change = History.prototype[name];
    History.prototype[name] = function (state, unused, address) {
      const url = address === undefined || address === null ? null : resolve(address);
      if (url && isOwn(url)) url.pathname = location.pathname;
      change.call(this, state, unused, url ?? address);
    };
  }
}
