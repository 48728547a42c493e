// The ways in which a page leaves. Progress and results arrive as toast signals.
import type { Cargo, ExportOptions, Format } from "../wire";
import { invoke } from "./line";

/** What there is to take along, and the locale's paper. */
export const cargo = (seat: string): Promise<Cargo> => invoke("cargo", { seat });
/** Asks where to save. */
export const exportPage = (seat: string, format: Format, options: ExportOptions): Promise<void> =>
  invoke("export_page", { seat, format, options });
/** A PNG goes as a picture and HTML as text, unless they are to go `asFile`. */
export const copyExport = (
  seat: string,
  format: Format,
  options: ExportOptions,
  asFile = false,
): Promise<void> => invoke("copy_export", { seat, format, options, asFile });
export const revealExport = (seat: string, format: Format, options: ExportOptions): Promise<void> =>
  invoke("reveal_export", { seat, format, options });
/** Only for the person's own click. Gives the address, and answers an agent that has asked. */
export const uploadGist = (
  seat: string,
  isPublic: boolean,
  options: ExportOptions,
): Promise<string> => invoke("upload_gist", { seat, public: isPublic, options });
export const declineUpload = (seat: string): Promise<void> => invoke("decline_upload", { seat });
export const openInBrowser = (seat: string): Promise<void> => invoke("open_in_browser", { seat });
export const browserAddress = (seat: string): Promise<string> =>
  invoke("browser_address", { seat });
