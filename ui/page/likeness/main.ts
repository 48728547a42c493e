// The page as the person has it: taken from a window's document, and built again on the stage.
import type { Memory } from "../bridge/likeness/memory";
import { freeze } from "./freeze";
import { feignSight, stillness } from "./unseen";

export { thaw } from "./thaw";

/** With `atOnce`, the document is read before this returns. */
export async function take(memory: Memory, { forPaper = false, atOnce = false }): Promise<string> {
  const tellTruth = feignSight(memory);
  try {
    if (tellTruth && !atOnce) await stillness(memory);
    return await freeze(memory, forPaper);
  } finally {
    tellTruth?.();
  }
}
