// A check does costly work that every later load would repeat, such as making Tailwind's styles or
// drawing diagrams. Its results are kept with the version, and later loads start from them.
import { config } from "./config";

export interface Prepared {
  /** Gives what the version's check kept under this name. In that check it gives nothing. */
  get(name: string): unknown;
  /** Has the result of `make`, which must be JSON, kept if this load is a check. */
  keep(name: string, make: () => unknown): void;
}

const makers = new Map<string, () => unknown>();
let kept: Record<string, unknown> | undefined;

export const prepared: Prepared = {
  get: (name) => (kept ??= JSON.parse(config.prepared ?? "{}"))[name],
  keep: (name, make) => void makers.set(name, make),
};

/** Returns, as JSON, all that this load has prepared. */
export function collectPrepared(): string | undefined {
  if (makers.size === 0) return undefined;
  return JSON.stringify(Object.fromEntries([...makers].map(([name, make]) => [name, make()])));
}
