import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { COMMAND } from "./vitrine.js";

/** The official SDK's client, connected to `vitrine mcp`. */
export async function connectMcp(vitrine) {
  const client = new Client({ name: "vitrine-tests", version: "1.0.0" });
  const { env, desktop } = vitrine;
  await client.connect(
    new StdioClientTransport({ command: COMMAND, args: ["mcp"], env, cwd: desktop.folder }),
  );
  return client;
}

/** Calls the `artifact` tool, and gives its `text` and whether it `failed`. */
export async function callArtifact(client, input) {
  const { content, isError } = await client.callTool({ name: "artifact", arguments: input });
  return { failed: isError === true, text: content.map(({ text }) => text).join("\n") };
}

/** The artifact that a tool's answer names. */
export function idIn(text) {
  const [, id] = text.match(/\bid ([a-z0-9]+)/) ?? [];
  if (!id) throw new Error(`The answer names no id: ${text}`);
  return id;
}
