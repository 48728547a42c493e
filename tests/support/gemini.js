import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const GEMINI = createRequire(import.meta.url).resolve("@google/gemini-cli/bundle/gemini.js");

/** The real Gemini CLI as an agent, offline and not yet signed in, with `model` as its model. */
export function geminiAgent(model, home) {
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { folderTrust: { enabled: false } },
    // A named model spares the request that would choose one.
    model: { name: "gemini-2.5-flash" },
    tools: { useRipgrep: false },
  };
  mkdirSync(join(home, ".gemini"));
  writeFileSync(join(home, ".gemini/settings.json"), JSON.stringify(settings));
  const env = {
    HOME: home,
    GEMINI_CLI_NO_RELAUNCH: "true",
    GOOGLE_GEMINI_BASE_URL: new URL(model.url).origin,
    GEMINI_API_KEY: "unused",
  };
  return { command: [process.execPath, GEMINI, "--acp"], env };
}
