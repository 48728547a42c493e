import { createRequire } from "node:module";

// The opencode-ai package only has a binary once its install script has run, and npm may refuse to
// run that. The platform package always has one; its baseline build suits every x64 processor.
const PLATFORM = process.arch === "x64" ? "x64-baseline" : process.arch;
export const OPENCODE = createRequire(import.meta.url).resolve(
  `opencode-linux-${PLATFORM}/bin/opencode`,
);

const SWITCHED_OFF = [
  "AUTOUPDATE",
  "MODELS_FETCH",
  "DEFAULT_PLUGINS",
  "LSP_DOWNLOAD",
  "CLAUDE_CODE",
  "EXTERNAL_SKILLS",
  "PROJECT_CONFIG",
];

/** The environment that keeps opencode off the network. */
export const OPENCODE_OFFLINE = {
  OPENCODE_PURE: "1",
  npm_config_offline: "true",
  ...Object.fromEntries(SWITCHED_OFF.map((feature) => [`OPENCODE_DISABLE_${feature}`, "1"])),
};

/** Settings that make the real opencode the chat's agent, offline, with `model` as its model. */
export function opencodeSettings(model, { permission = {} } = {}) {
  const config = {
    autoupdate: false,
    share: "disabled",
    snapshot: false,
    permission,
    enabled_providers: ["scripted"],
    model: "scripted/m",
    small_model: "scripted/m",
    provider: {
      scripted: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: model.url, apiKey: "unused" },
        models: {
          m: {
            tool_call: true,
            modalities: { input: ["text", "image"], output: ["text"] },
            limit: { context: 128000, output: 8000 },
          },
        },
      },
    },
  };
  const env = { ...OPENCODE_OFFLINE, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) };
  return { default_agent: "opencode", agents: { opencode: { command: [OPENCODE, "acp"], env } } };
}
