import { vi } from "vitest";

const DEADLINE = { timeout: 60_000, interval: 50 };

/** The first truthy answer of `probe`. A probe that throws is tried again. */
export function until(what, probe) {
  return vi.waitFor(async () => {
    const answer = await probe();
    if (!answer) throw new Error(`Gave up waiting for ${what}`);
    return answer;
  }, DEADLINE);
}
