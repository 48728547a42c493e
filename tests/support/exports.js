import { existsSync, readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { vi } from "vitest";
import { output } from "./processes.js";
import { until } from "./waiting.js";

/** A PNG's size, and `pixel(x, y)` for its red, green and blue. */
export function readPng(path) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const pixel = (x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 3)];
  return { width, height, pixel };
}

/** The selectable text of each of a PDF's pages, on one line. */
export async function readPdf(path) {
  const text = await output("pdftotext", [path, "-"]);
  // A form feed ends each page. NFKC takes ligatures apart.
  const pages = text.normalize("NFKC").split("\f").slice(0, -1);
  return pages.map((page) => page.replace(/\s+/g, " ").trim());
}

/** Chooses an item of the active window's File menu, counting from 0, with the keyboard. */
export async function chooseFromFileMenu(desktop, position) {
  await desktop.press("alt+f");
  await until("the File menu", () => desktop.menuIsOpen());
  await desktop.press("Home", ...Array(position).fill("Down"), "Return");
}

/** Types `path` into the native save dialog with this title, and confirms it. */
export async function answerSaveDialog(desktop, title, path) {
  const dialog = await desktop.window(title);
  await desktop.activate(dialog);
  const selected = () => output("xclip", ["-o", "-selection", "primary"], { env: desktop.env });
  // GTK completes a path as it is typed, and on a busy machine that can garble it.
  await until(`${path} in the dialog`, async () => {
    await desktop.press("ctrl+a");
    await desktop.type(path);
    await desktop.press("ctrl+a");
    await vi.waitUntil(
      async () => (await selected().catch(String)).replace(/\/$/, "") === path,
      3000,
    );
    return true;
  });
  await desktop.press("Return");
  await until(`${title} to close`, async () =>
    (await desktop.windows()).every(({ id }) => id !== dialog.id),
  );
}

/** Answers the save dialog, and waits for the file. An export appears whole or not at all. */
export async function saveAs(desktop, title, path) {
  await answerSaveDialog(desktop, title, path);
  await until(path, () => existsSync(path));
}
