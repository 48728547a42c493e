// The page's half of a comparison is loaded when first needed. A still may not use `eval`.
import type * as Side from "../compare/main";
import { notify, onHolder } from "./holder";
import { drawn } from "./viewport";

type Orders = ReturnType<typeof Side.install>;

let loading: Promise<Orders> | undefined;

async function load(): Promise<Orders> {
  const address = new URL("/.vitrine/page/compare.js", location.href).href;
  const [side]: [typeof Side, void] = await Promise.all([import(address), drawn]);
  return side.install((bearing) => notify("moved", bearing));
}

export function installComparison(): void {
  for (const order of ["read", "mark", "visit", "follow"] as const) {
    onHolder(order, async (params: never) => (await (loading ??= load()))[order](params));
  }
}
