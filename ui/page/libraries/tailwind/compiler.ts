import postcss, { type Root } from "postcss";
import type { Config } from "tailwindcss";
import features, { type Context } from "tailwindcss/lib/processTailwindFeatures.js";
import resolveConfig from "tailwindcss/resolveConfig.js";

const LAYERS = "@tailwind base;@tailwind components;@tailwind utilities;";
export const NEEDS_PREFIX = /^(user-select|backdrop-filter|hyphens|box-decoration-break)$/;

// A CommonJS module's default export arrives wrapped or bare, by how the bundler reads the importer.
const processFeatures: typeof features = Reflect.get(features, "default") ?? features;

function prefixForWebKit(root: Root): void {
  root.walkDecls(NEEDS_PREFIX, (rule) => void rule.cloneBefore({ prop: `-webkit-${rule.prop}` }));
}

/** Makes the stylesheet for these class names. */
export type Compile = (classes: Set<string>) => Promise<string>;

/**
 * Returns a compiler for one configuration and one input stylesheet. It caches its work between
 * calls.
 */
export function compiler(config: Partial<Config>, css: string): Compile {
  const resolved = resolveConfig({ ...config, content: [] });
  let context: Context | undefined;
  return async (classes) => {
    const expand = processFeatures(({ createContext }) => () => {
      context ??= createContext(resolved);
      context.candidates = classes;
      return context;
    });
    const result = await postcss([expand, prefixForWebKit]).process(LAYERS + css, {
      from: undefined,
      map: false,
    });
    return result.css;
  };
}
