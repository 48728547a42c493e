import type { Api } from "../wire";

export interface Provider {
  value: string;
  label: string;
  api: Api;
  baseUrl: string;
  /** Where a key is to be had. A provider with one has a fixed address and needs a key. */
  keys?: string;
}

export const PROVIDERS = [
  {
    value: "anthropic",
    label: "Anthropic",
    api: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keys: "https://console.anthropic.com/settings/keys",
  },
  {
    value: "openai",
    label: "OpenAI",
    api: "openai",
    baseUrl: "https://api.openai.com/v1",
    keys: "https://platform.openai.com/api-keys",
  },
  { value: "ollama", label: "Ollama", api: "openai", baseUrl: "http://127.0.0.1:11434/v1" },
  { value: "lm-studio", label: "LM Studio", api: "openai", baseUrl: "http://127.0.0.1:1234/v1" },
  { value: "other", label: "Other", api: "openai", baseUrl: "" },
] as const satisfies Provider[];

/** The preset that a saved model was made from, or else the last, which takes any address. */
export function providerAt(baseUrl: string): Provider {
  const address = baseUrl.replace(/\/+$/, "");
  return PROVIDERS.find((provider) => provider.baseUrl === address) ?? PROVIDERS[4];
}

/** A name for a model's table in config.toml that needs no quotes and replaces nothing. */
export function freeName(model: string, taken: string[]): string {
  const stem = model.replace(/^.*\//, "").match(/\w+/g)?.join("-").toLowerCase() ?? "model";
  let name = stem;
  for (let copy = 2; taken.includes(name); copy++) name = `${stem}-${copy}`;
  return name;
}
