import { attachData, attachPaths } from "../../platform/chat";
import type { Attachment } from "../../wire";

type Reading = (chat: string) => Promise<Attachment[]>;

/** How to attach what a paste holds, or null when it is ordinary text. */
export function pastedFiles(clipboard: DataTransfer): Reading | null {
  const paths = filePaths(clipboard.getData("text/uri-list"));
  if (paths.length > 0) return (chat) => attachPaths(chat, paths);
  // Spreadsheets and word processors offer a picture of the copied text as well.
  if (clipboard.getData("text/plain")) return null;
  const files = [...clipboard.files];
  return async (chat) => {
    // WebKitGTK leaves a copied picture out of the event, and gives it only when asked.
    const all = files.length > 0 ? files : await copiedPictures();
    return Promise.all(all.map(async (file) => attachData(chat, file.name, await base64(file))));
  };
}

function filePaths(list: string): string[] {
  return list
    .split(/\r?\n/)
    .filter((line) => line.startsWith("file://"))
    .map((line) => decodeURIComponent(new URL(line).pathname).replace(/^\/(?=\w:)/, ""));
}

async function copiedPictures(): Promise<File[]> {
  const items = await navigator.clipboard.read().catch(() => []);
  const pictures = items.filter(({ types }) => types.includes("image/png"));
  return Promise.all(
    pictures.map(async (item) => new File([await item.getType("image/png")], "Pasted image.png")),
  );
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}
