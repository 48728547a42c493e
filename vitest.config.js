import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each end-to-end file runs its own desktop and app. Three keep two cores busy.
    maxWorkers: 3,
    projects: [
      { test: { name: "interface", include: ["ui/**/*.test.js"] } },
      {
        test: {
          name: "end-to-end",
          include: ["tests/**/*.test.js"],
          setupFiles: ["tests/support/matchers.js"],
          // Deadlines for a slow, busy machine. No test measures time.
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 60_000, interval: 50 } },
        },
      },
    ],
  },
});
