// Connects the bridge to ui/page/mcp-app. Most pages are no MCP Apps, and never load that code.
import { parseMessage, type RpcMessage } from "../../protocol/frame";
import type { AppBridge } from "../mcp-app/bridge";
import type { install } from "../mcp-app/main";
import { askModel, callTool, inExcusedTask, readServer } from "./calls";
import { config, isOnStage } from "./config";
import { setTimeout } from "./faults/native-functions";
import { waitForever } from "./faults/unanswered-calls";
import { hasHolder, notify, onHolder, request } from "./holder";
import { requestSync } from "./own-files";
import { holdStage as hold } from "./stage/pending-work";
import { standaloneHost } from "./standalone-host";
import { beforeUnload } from "./storage/unload";
import { currentAppearance, watchAppearance } from "./theme";
import { delayReveal } from "./viewport";

const MCP_METHOD = /^(ui|tools|resources|prompts|sampling|notifications)\/|^ping$/;
// A page may declare a global of this name.
const hostWindow = parent;

let loaded: ReturnType<typeof install> | undefined;

function load(): ReturnType<typeof install> {
  if (loaded) return loaded;
  const address = new URL("/.vitrine/page/mcp-app.js", location.href).href;
  const source = `${requestSync(address).responseText};return mcpApp.install(...arguments)`;
  const bridge: AppBridge = {
    call: config.app,
    place: standaloneHost ? "file" : isOnStage ? "stage" : "holder",
    post(message) {
      const data = structuredClone({ jsonrpc: "2.0", ...message });
      dispatchEvent(new MessageEvent("message", { data, source: hostWindow }));
    },
    appearance: currentAppearance,
    hold: isOnStage ? hold : delayReveal,
    excuseBlank: () => void (isOnStage && waitForever()),
    pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    ...{ askModel, callTool, readServer, inExcusedTask },
    ...{ notify, onHolder, request, watchAppearance, beforeUnload },
  };
  return (loaded = new Function(source)(bridge));
}

/** A top document is its own parent, so an app there would answer its own messages. */
function takeOwnMessage(event: MessageEvent): void {
  const message = event.isTrusted && event.source === window ? parseMessage(event.data) : null;
  if (!message || !MCP_METHOD.test(message.method ?? "")) return;
  event.stopImmediatePropagation();
  load().receive(message);
}

export function installAppHost(): void {
  if (hasHolder) onHolder("app-message", (message: RpcMessage) => load().receive(message));
  else if (top === window) addEventListener("message", takeOwnMessage, true);
  else return;
  // An app is not shown, checked or exported before it has had its call.
  if (config.app && config.mode !== "still" && !config.frozen) load();
}
