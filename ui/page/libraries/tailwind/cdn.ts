// Replaces the script at cdn.tailwindcss.com, which is not published on npm.
import type { Config } from "tailwindcss";
import colors from "tailwindcss/colors.js";
import defaultConfig from "tailwindcss/defaultConfig.js";
import defaultTheme from "tailwindcss/defaultTheme.js";
import plugin from "tailwindcss/plugin.js";
import resolveConfig from "tailwindcss/resolveConfig.js";
import table from "./plain-preset.ts?table";
import { watchClasses } from "./watch";

const address = document.currentScript?.getAttribute("src") ?? "";
const requested = (new URLSearchParams(address.split("?")[1]).get("plugins") ?? "")
  .split(",")
  .map((name) => name.replace(/@.*/, ""))
  .filter(Boolean);

const tailwind = {
  config: {} as Partial<Config>,
  colors,
  defaultConfig,
  defaultTheme,
  plugin,
  resolveConfig,
};

/** Returns the configuration as JSON, unless that would lose a function or a pattern in it. */
function describe(config: unknown): string | undefined {
  let isWhole = true;
  const json = JSON.stringify(config, (_, value: unknown) => {
    if (typeof value === "function" || value instanceof RegExp) isWhole = false;
    return value;
  });
  return isWhole ? json : undefined;
}

const { reconfigure } = watchClasses((css) => {
  const config = { ...tailwind.config };
  const json = describe(config);
  return {
    table: json === "{}" && requested.length === 0 && css === "" ? table : undefined,
    key: json && [json, requested, css].join("\n"),
    // The import is bundled, so it only puts off running the compiler's modules, by a microtask.
    compiler: async () => (await import("./cdn-compiler")).cdnCompiler(config, requested, css),
  };
});

/** A page may replace the configuration, or change any part of it in place. */
function watched<T extends object>(settings: T): T {
  return new Proxy(settings, {
    get(target, key) {
      const value = Reflect.get(target, key);
      return typeof value === "object" && value !== null ? watched(value) : value;
    },
    set(target, key, value) {
      reconfigure();
      return Reflect.set(target, key, value);
    },
  });
}

Object.assign(window, { tailwind: watched(tailwind) });
