// How commands and events travel: through Tauri in a window, and over a socket in a browser's tab.
import { tauri } from "./tauri";

export interface Line {
  invoke<Result>(command: string, args?: Record<string, unknown>): Promise<Result>;
  /** Gives the way to unsubscribe. */
  listen<Payload>(name: string, receive: (payload: Payload) => void): Promise<() => void>;
}

let line = tauri;

export const invoke: Line["invoke"] = (command, args) => line.invoke(command, args);
export const listen: Line["listen"] = (name, receive) => line.listen(name, receive);

/** Call it before anything is mounted. */
export function connectThrough(other: Line): void {
  line = other;
}

/** Only a window of the app may grant a host, change its version or keep one that failed. */
export const isInApp = (): boolean => line === tauri;
