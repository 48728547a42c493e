import type { Chat } from "../wire";

export function chatTitle(chat: Chat | null): string {
  return chat?.title || "New chat";
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
