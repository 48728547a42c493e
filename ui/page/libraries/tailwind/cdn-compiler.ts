import aspectRatio from "@tailwindcss/aspect-ratio";
import containerQueries from "@tailwindcss/container-queries";
import forms from "@tailwindcss/forms";
import typography from "@tailwindcss/typography";
import type { Config } from "tailwindcss";
import { type Compile, compiler } from "./compiler";

const PLUGINS = new Map<string, NonNullable<Config["plugins"]>[number]>([
  ["aspect-ratio", aspectRatio],
  ["container-queries", containerQueries],
  ["forms", forms],
  ["typography", typography],
]);

/** Returns a compiler that also has the plugins which the script's address names. */
export function cdnCompiler(config: Partial<Config>, named: string[], css: string): Compile {
  const plugins = named.flatMap((name) => PLUGINS.get(name) ?? []);
  return compiler({ ...config, plugins: [...plugins, ...(config.plugins ?? [])] }, css);
}
