import { config, isInBrowser } from "./config";
import { request } from "./holder";
import { notePrinting } from "./likeness";
import { flush } from "./storage/saved";

/** Gives each answer in turn to a question that is repeated, so that no loop of them is endless. */
function inTurn<Answer>(answers: (suggestion?: string) => Answer[]) {
  const asked = new Map<unknown, number>();
  return (question?: unknown, suggestion?: string): Answer => {
    const times = asked.get(question) ?? 0;
    asked.set(question, times + 1);
    const choices = answers(suggestion);
    return choices[times % choices.length]!;
  };
}

function exportAsPdf(): void {
  notePrinting();
  // Without a likeness the PDF is made from the saved state, so that has to be up to date.
  void flush().then(() => request("print"));
}

export function installDialogs(): void {
  if (!isInBrowser) window.print = exportAsPdf;
  window.close = () => {};
  if (config.mode === "live") return;
  window.alert = () => {};
  window.confirm = inTurn(() => [true, false]);
  window.prompt = inTurn((suggestion) => [String(suggestion ?? ""), "1", "Guest", null]);
}
