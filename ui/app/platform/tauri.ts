// The one module that knows Tauri.
import { invoke } from "@tauri-apps/api/core";
import { gestures } from "../frame/window-gestures";
import type { Line } from "./line";

const news = new EventTarget();
const relay = new MessageChannel();
relay.port1.onmessage = ({ data: [name, json] }) =>
  news.dispatchEvent(new CustomEvent(name, { detail: JSON.parse(json) }));

// The app speaks by evaluating a script, which WebKit treats as a click. A page can cause news, so
// that click is dropped; and the news goes on through a port, because timers, requests and messages
// to a frame would all carry the click with them. Tauri's own events are not used: subscribing to
// one evaluates a script too, and that click could not be told from a real one.
function hear(name: string, json: string): void {
  gestures.ignoreActivation();
  relay.port2.postMessage([name, json]);
}
Object.assign(window, { hear });
gestures.ignoreActivation();

export const tauri: Line = {
  invoke,
  async listen(name, receive) {
    const listener = (event: Event) => receive((event as CustomEvent).detail);
    news.addEventListener(name, listener);
    return () => news.removeEventListener(name, listener);
  },
};
