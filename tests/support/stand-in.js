import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const text = (words) => ({
  sessionUpdate: "agent_message_chunk",
  content: { type: "text", text: words },
});

export const plan = (...entries) => ({
  sessionUpdate: "plan",
  entries: entries.map(([content, status]) => ({ content, status, priority: "medium" })),
});

export const toolCall = (toolCallId, title, fields) => ({
  sessionUpdate: "tool_call",
  toolCallId,
  title,
  status: "completed",
  ...fields,
});

/** The agent of acp-agent.js, with its settings and what it will send. */
export class StandIn {
  #script;

  constructor(desktop) {
    this.#script = join(desktop.makeFolder("agent"), "script.json");
  }

  settings({ guarded = false } = {}) {
    const program = join(import.meta.dirname, "acp-agent.js");
    return { command: [process.execPath, program, this.#script, ...(guarded ? ["guarded"] : [])] };
  }

  script(...updates) {
    writeFileSync(this.#script, JSON.stringify(updates));
  }
}
