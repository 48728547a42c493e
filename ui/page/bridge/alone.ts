import { HOOK, type Host } from "../standalone/runtime/hook";
import { config } from "./config";

/** In a stand-alone file, the runtime that takes the place of the app. */
export const host: Host | null = config.mode === "alone" ? Reflect.get(window, HOOK) : null;
