import { collected } from "../faults";

const held: Promise<unknown>[] = [];

export function hold(work: Promise<unknown>): void {
  held.push(work);
}

export function installStage() {
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  return {
    async settle() {
      await loaded;
      await Promise.allSettled(held);
    },
    examine: async () => collected,
    examineNarrow: async () => [],
    unroll: async () => ({ height: document.documentElement.scrollHeight }),
    slice: async () => {},
  };
}
