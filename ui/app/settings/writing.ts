import { attempt } from "../design/toast.svelte";
import { setSetting, type SettingValue } from "../platform/settings";

/** Writes a top-level key, or shows why not. The screen follows from the change feed. */
export const write = (key: string, value: SettingValue | null): Promise<boolean> =>
  attempt(setSetting([key], value));
