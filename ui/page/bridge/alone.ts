import { HOOK, type Host } from "../standalone/runtime/hook";
import { config } from "./config";

/** In a stand-alone file, the runtime that takes the place of the app. */
export const host: Host | null = config.mode === "alone" ? Reflect.get(window, HOOK) : null;

/** Whether a person is there to use the page. */
export const isInteractive = config.mode === "live" || host !== null;
