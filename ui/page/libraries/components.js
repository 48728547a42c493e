// Defines the components with shadcn/ui's interface, and the libraries that pages use beside them.
import { readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { allExports, localExports, namedExports } from "./entry-sources.js";

/** Each of these brings a library with it, so it is a module that only its importers load. */
const SEPARATE = `calendar carousel chart command context-menu form input-otp menubar
  navigation-menu resizable sonner`.split(/\s+/);

const BUNDLED = readdirSync(resolve(import.meta.dirname, "../react/components"))
  .filter((file) => file.endsWith(".tsx"))
  .map((file) => basename(file, ".tsx"))
  .filter((name) => !SEPARATE.includes(name))
  .sort();

const component = (name) => localExports(`../react/components/${name}.tsx`);

/** Defines a package whose modules are all its own, unchanged. */
const modulesOf = (name, exportsOf, parts = []) => ({
  name,
  modules: Object.fromEntries(
    [name, ...parts.map((part) => `${name}/${part}`)].map((specifier) => [
      specifier,
      { source: exportsOf(specifier) },
    ]),
  ),
});

/** @type {import("./definitions.js").Library[]} */
export const componentLibraries = [
  {
    name: "components",
    unrouted: true,
    modules: {
      "@/components/ui": {
        source: BUNDLED.map(component).join("\n"),
        aliases: [
          ...[...BUNDLED, "toaster", "use-toast"].flatMap((name) => [
            `@/components/ui/${name}`,
            `/components/ui/${name}`,
          ]),
          "@/hooks/use-toast",
        ],
      },
      // The check sends a file here if this one component has all the names that the file imports.
      ...Object.fromEntries(
        BUNDLED.map((name) => [`@vitrine/ui/${name}`, { source: component(name) }]),
      ),
      ...Object.fromEntries(
        SEPARATE.map((name) => [
          `@/components/ui/${name}`,
          { source: component(name), aliases: [`/components/ui/${name}`] },
        ]),
      ),
      "@/lib/utils": {
        source: localExports("../react/components/classes.ts"),
        aliases: ["/lib/utils"],
      },
      clsx: { source: allExports("clsx") },
      "tailwind-merge": { source: namedExports("tailwind-merge") },
      "class-variance-authority": { source: namedExports("class-variance-authority") },
    },
  },
  { ...modulesOf("react-hook-form", namedExports), offered: true },
  { ...modulesOf("zod", namedExports, ["v3", "v4", "v4/core"]), offered: true },
  { ...modulesOf("date-fns", namedExports, ["locale"]), offered: true },
  modulesOf("react-day-picker", namedExports),
  modulesOf("sonner", namedExports),
  modulesOf("embla-carousel-autoplay", allExports),
  {
    name: "@hookform/resolvers",
    modules: { "@hookform/resolvers/zod": { source: namedExports("@hookform/resolvers/zod") } },
  },
];
