import type { ComponentType, PropsWithChildren } from "react";

// A library and the runtime are bundled apart, so they meet at a well-known symbol.
const KEY = Symbol.for("vitrine.surroundings");
const shared = window as { [KEY]?: ComponentType<PropsWithChildren>[] };

/** Providers that the libraries a component imported want around it. */
export const surroundings = (shared[KEY] ??= []);
