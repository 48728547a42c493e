import { svelte } from "@sveltejs/vite-plugin-svelte";
import { resolve } from "node:path";
import { defineConfig } from "vite";

const WINDOWS = ["chat", "viewer", "gallery", "settings", "tab"];
const here = (path) => resolve(import.meta.dirname, path);

export default defineConfig({
  base: "./",
  plugins: [svelte({ configFile: here("../../svelte.config.js") })],
  build: {
    outDir: here("../dist/app"),
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: WINDOWS.map((name) => here(`${name}.html`)) },
  },
});
