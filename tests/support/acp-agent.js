// A stand-in ACP agent, for what the real ones in these tests never send. Each prompt plays the
// session updates in the JSON file that is its first argument. With a second, it wants a sign-in.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [script, guarded] = process.argv.slice(2);
const sessionId = "session";
let signedIn = !guarded;

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

const METHODS = {
  initialize: () => ({
    result: {
      protocolVersion: 1,
      agentCapabilities: {},
      authMethods: [{ id: "badge", name: "Show your badge", description: "The one on your coat" }],
    },
  }),
  authenticate({ methodId }) {
    signedIn = methodId === "badge";
    return { result: {} };
  },
  "session/new": () =>
    signedIn
      ? { result: { sessionId } }
      : { error: { code: -32000, message: "Authentication required" } },
  "session/prompt"() {
    for (const update of JSON.parse(readFileSync(script, "utf8"))) {
      send({ method: "session/update", params: { sessionId, update } });
    }
    return { result: { stopReason: "end_turn" } };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const unknown = { error: { code: -32601, message: "Method not found" } };
  if (id !== undefined) send({ id, ...(METHODS[method]?.(params) ?? unknown) });
}
