// The parts of Tailwind 3 that run without a file system have no types of their own.
declare module "tailwindcss/lib/processTailwindFeatures.js" {
  import type { Result, Root } from "postcss";

  export interface Context {
    candidates?: Set<string>;
    changedContent: { content: string; extension: string }[];
  }
  type Setup = (tools: { createContext(config: unknown): Context }) => () => Context;

  export default function features(setup: Setup): (root: Root, result: Result) => Promise<void>;
}

declare module "@tailwindcss/aspect-ratio" {
  const plugin: { handler: () => void };
  export default plugin;
}

declare module "tailwindcss/lib/public/*" {
  const value: unknown;
  export default value;
}
