import { svelte } from "@sveltejs/vite-plugin-svelte";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vite";
import { webManifest } from "./phone/manifest-plugin.js";

const here = (path) => resolve(import.meta.dirname, path);
const documents = readdirSync(here(".")).filter((name) => name.endsWith(".html"));

export default defineConfig({
  base: "./",
  plugins: [svelte({ configFile: here("../../svelte.config.js") }), webManifest()],
  // Each of Lucide's icons imports its component by this path.
  resolve: { alias: { "../Icon.svelte": here("design/LightIcon.svelte") } },
  build: {
    outDir: here("../dist/app"),
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: documents.map(here) },
  },
});
