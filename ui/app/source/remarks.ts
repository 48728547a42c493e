// Messages under the lines that they are about. They move with those lines as the person types.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

export interface Remark {
  tone: "error" | "warning";
  line: number;
  column?: number;
  message: string;
}

class Note extends WidgetType {
  readonly #remark: Remark;

  constructor(remark: Remark) {
    super();
    this.#remark = remark;
  }

  override toDOM(): HTMLElement {
    const { tone, message } = this.#remark;
    const className = `remark ${tone}`;
    return Object.assign(document.createElement("div"), { className, textContent: message });
  }
}

export const lineAt = (text: Text, line: number) =>
  text.line(Math.max(1, Math.min(line, text.lines)));

export const setRemarks = StateEffect.define<Remark[]>();

export const remarking = StateField.define({
  create: () => Decoration.none,
  update(shown, { changes, effects, newDoc }) {
    const remarks = effects.find((effect) => effect.is(setRemarks))?.value as Remark[] | undefined;
    if (!remarks) return shown.map(changes);
    const decorations = remarks.flatMap((remark) => {
      const { from, to } = lineAt(newDoc, remark.line);
      return [
        Decoration.line({ class: `remarked ${remark.tone}` }).range(from),
        Decoration.widget({ widget: new Note(remark), block: true, side: 1 }).range(to),
      ];
    });
    return Decoration.set(decorations, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
