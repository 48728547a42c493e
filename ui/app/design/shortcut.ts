export const IS_MAC = navigator.platform.startsWith("Mac");

/** How this system writes a key pressed with Ctrl or Cmd. */
export const shortcut = (key: string): string => (IS_MAC ? `⌘${key}` : `Ctrl+${key}`);
