// The one module that knows Tauri.
import { invoke } from "@tauri-apps/api/core";
import { getCurrentWebviewWindow } from "@tauri-apps/api/webviewWindow";
import { gestures } from "../frame/window-gestures";
import type { Line } from "./line";

const arrived: (() => void)[] = [];
const relay = new MessageChannel();
relay.port1.onmessage = () => arrived.shift()?.();

export const tauri: Line = {
  invoke,
  // Tauri delivers an event by evaluating a script, which WebKit treats as a click. A page can cause
  // events, so that click is dropped; and the event goes on through a port, because timers, requests
  // and messages to a frame would all carry the click with them.
  listen: <Payload>(name: string, receive: (payload: Payload) => void) =>
    getCurrentWebviewWindow().listen<Payload>(name, ({ payload }) => {
      gestures.ignoreActivation();
      arrived.push(() => receive(payload));
      relay.port2.postMessage(null);
    }),
};

/** Hears where files are held over this window, in CSS pixels, and null once they are not. */
export function onFilesOver(
  receive: (point: { x: number; y: number } | null) => void,
): Promise<() => void> {
  return getCurrentWebviewWindow().onDragDropEvent(({ payload }) => {
    const held = payload.type === "enter" || payload.type === "over";
    receive(held ? payload.position.toLogical(devicePixelRatio) : null);
  });
}
