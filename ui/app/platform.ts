// The one module that knows Tauri. Every command rejects with a `Problem`.
import { invoke } from "@tauri-apps/api/core";
import { getCurrentWebviewWindow } from "@tauri-apps/api/webviewWindow";
import type { Change, Chat, Setup, Signal, Transcript, View } from "./wire";

export type ExportFormat = "png" | "pdf";

/** Reads the settings again, and looks for agents again. */
export const setup = (): Promise<Setup> => invoke("setup");
export const openLink = (url: string): Promise<void> => invoke("open_link", { url });
export const copyText = (text: string): Promise<void> => invoke("copy_text", { text });
/** Progress and the result arrive as toast signals. */
export const exportPage = (format: ExportFormat): Promise<void> =>
  invoke("export_page", { format });

export const chats = (): Promise<Chat[]> => invoke("chats");
export const newChat = (workspace: string | null): Promise<Chat> =>
  invoke("new_chat", { workspace });
export const pickFolder = (): Promise<string | null> => invoke("pick_folder");
/** Also tells the app which chat this window shows. */
export const openChat = (chat: string): Promise<Transcript> => invoke("open_chat", { chat });
export const sendMessage = (chat: string, text: string): Promise<void> =>
  invoke("send_message", { chat, text });
export const stopTurn = (chat: string): Promise<void> => invoke("stop_turn", { chat });
export const answerPermission = (message: string, option: string): Promise<void> =>
  invoke("answer_permission", { message, option });
export const saveComposer = (chat: string, text: string): Promise<void> =>
  invoke("save_composer", { chat, text });
/** A number pins the window to that version; null follows the newest. */
export const openArtifact = (artifact: string, version: number | null): Promise<void> =>
  invoke("open_artifact", { artifact, version });
export const openSample = (): Promise<void> => invoke("open_sample");

export const view = (): Promise<View> => invoke("view");
/** A number pins this window to that version; null follows the newest. */
export const showVersion = (version: number | null): Promise<void> =>
  invoke("show_version", { version });
export const closeReady = (): Promise<void> => invoke("close_ready");

/** Subscribes for the window's life. Await it before the first fetch, so that nothing is missed. */
export async function onChange(receive: (change: Change) => void): Promise<void> {
  await getCurrentWebviewWindow().listen<Change>("change", (event) => receive(event.payload));
}

/** Like `onChange`, for what is addressed to this window alone. */
export async function onSignal(receive: (signal: Signal) => void): Promise<void> {
  await getCurrentWebviewWindow().listen<Signal>("signal", (event) => receive(event.payload));
}

/** The sentence to show for a rejection. Tauri's own refusals are plain strings. */
export function reason(rejection: unknown): string {
  const described = typeof rejection === "object" && rejection !== null && "message" in rejection;
  return String(described ? rejection.message : rejection);
}
