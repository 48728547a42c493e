// A sandboxed document may change the query and the fragment of its address, but not the path.
import { intercept } from "./faults/intercept";
import { isOwn, resolve } from "./own-files";

export function installHistory(): void {
  for (const name of ["pushState", "replaceState"]) {
    intercept(History.prototype, name, (proceed, given) => {
      const url = given[2] === undefined || given[2] === null ? null : resolve(given[2]);
      if (url && isOwn(url)) given[2] = Object.assign(url, { pathname: location.pathname });
      return proceed();
    });
  }
}
