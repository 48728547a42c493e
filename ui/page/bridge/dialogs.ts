import { config } from "./config";
import { request } from "./holder";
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

export function installDialogs(): void {
  // The PDF is made from the saved state, so that has to be up to date.
  window.print = () => void flush().then(() => request("print"));
  window.close = () => {};
  if (config.mode === "live") return;
  window.alert = () => {};
  window.confirm = inTurn(() => [true, false]);
  window.prompt = inTurn((suggestion) => [String(suggestion ?? ""), "1", "Guest", null]);
}
