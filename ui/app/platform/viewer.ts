import type { Comparison, Saved, SourceFile, SourceText } from "../wire";
import { invoke } from "./line";

/** One file of the version shown: its entry, unless `path` names another. */
export const readSource = (seat: string, path: string | null): Promise<SourceText> =>
  invoke("read_source", { seat, path });
/** The result arrives as a toast signal, here and in `saveSource`. */
export const copySource = (seat: string): Promise<void> => invoke("copy_source", { seat });
export const saveSource = (seat: string): Promise<void> => invoke("save_source", { seat });
/** Goes through the check. Refused if `version` is no longer the newest. */
export const editSource = (
  seat: string,
  version: number,
  path: string,
  text: string,
): Promise<Saved> => invoke("edit_source", { seat, version, path, text });
export const restoreVersion = (seat: string, version: number): Promise<void> =>
  invoke("restore_version", { seat, version });
/** The file or folder that the artifact came from, if it is still there. */
export const sourceFile = (seat: string): Promise<SourceFile | null> =>
  invoke("source_file", { seat });
export const takeFile = (seat: string): Promise<void> => invoke("take_file", { seat });
export const writeBack = (seat: string): Promise<void> => invoke("write_back", { seat });
/** Its addresses last until the seat's next comparison. */
export const compare = (seat: string, from: number, to: number): Promise<Comparison> =>
  invoke("compare", { seat, from, to });
/** The whole page, as a `data:` URL. */
export const versionPicture = (seat: string, version: number): Promise<string> =>
  invoke("version_picture", { seat, version });
