// The parts of Tailwind 3 that run without a file system have no types of their own.
declare module "tailwindcss/lib/processTailwindFeatures.js" {
  import type { Result, Root } from "postcss";

  interface Options {
    values?: Record<string, unknown>;
    supportsNegativeValues?: boolean;
  }
  export interface Context {
    candidates?: Set<string>;
    candidateRuleMap: Map<unknown, [{ options: Options }, rule: unknown][]>;
    variantMap: Map<string, unknown>;
    tailwindConfig: { theme: Record<"opacity" | "screens", Record<string, string>> };
  }
  type Setup = (tools: { createContext(config: unknown): Context }) => () => Context;

  export default function features(setup: Setup): (root: Root, result: Result) => Promise<void>;
}

declare module "tailwindcss/lib/lib/setupContextUtils.js" {
  import type { Context } from "tailwindcss/lib/processTailwindFeatures.js";

  export function createContext(config: unknown): Context;
}

declare module "tailwindcss/lib/lib/generateRules.js" {
  import type { ChildNode } from "postcss";
  import type { Context } from "tailwindcss/lib/processTailwindFeatures.js";

  interface Offset {
    parentLayer: string;
    variants: bigint;
    arbitrary: bigint;
    index: bigint;
    /** These are the options of those variants that have an order of their own. */
    options: unknown[];
  }

  export function generateRules(classes: Set<string>, context: Context): [Offset, ChildNode][];
}

declare module "tailwindcss/lib/util/nameClass.js" {
  export function asClass(name: string): string;
}

declare module "tailwindcss/lib/util/splitAtTopLevelOnly.js" {
  export function splitAtTopLevelOnly(text: string, separator: string): string[];
}

declare module "@tailwindcss/aspect-ratio" {
  const plugin: { handler: () => void };
  export default plugin;
}

declare module "tailwindcss/lib/public/*" {
  const value: unknown;
  export default value;
}

// tables.js answers this kind of import.
declare module "*?table" {
  const table: import("./table").Table;
  export default table;
}
