import { create, reportAt, sourceLine } from "./dom";
import { enableScrolling } from "./scrollers";

const OPTIONS = { globalGroup: true, strict: "ignore" } as const;

/** A check keeps a report's typeset formulas, so that later loads need no KaTeX. */
interface KeptFormulas {
  /** This describes all the formulas, since one may define a macro for the others. */
  input: string;
  markup: string[];
}

const texOf = (formula: HTMLElement): string => formula.dataset.source ?? formula.textContent;
const isDisplayed = (formula: HTMLElement): boolean => formula.dataset.mathStyle !== "inline";

export async function typesetMath(report: HTMLElement): Promise<void> {
  const formulas = [
    ...report.querySelectorAll<HTMLElement>(
      '[data-math-style], .reader-code[data-language="math"]',
    ),
  ];
  if (formulas.length === 0) return;
  const { prepared, breathe, stage } = window.__vitrine;
  const input = JSON.stringify([OPTIONS, formulas.map(texOf), formulas.map(isDisplayed)]);
  const kept = prepared.get("formulas") as KeptFormulas | undefined;
  const write: Writer =
    kept?.input === input
      ? (into, _, at) => (into.innerHTML = kept.markup[at] ?? "")
      : await katexWriter();
  const markup: string[] = [];
  for (const [at, formula] of formulas.entries()) {
    await breathe();
    const typeset = create("span", { class: isDisplayed(formula) ? "reader-formula" : "" });
    try {
      write(typeset, formula, at);
    } catch (error) {
      // The TeX stays in view, which still tells a reader what was meant.
      formula.title = causeOf(error);
      const message = `This formula cannot be typeset, so its TeX is shown: ${formula.title}`;
      reportAt(faultyLine(formula, texOf(formula), error), "console", message);
      continue;
    }
    if (stage) markup.push(typeset.innerHTML);
    formula.className = "reader-math";
    formula.replaceChildren(typeset);
    if (isDisplayed(formula)) enableScrolling(typeset, "Formula");
  }
  if (markup.length === formulas.length)
    prepared.keep("formulas", (): KeptFormulas => ({ input, markup }));
}

type Writer = (into: HTMLElement, formula: HTMLElement, index: number) => void;

async function katexWriter(): Promise<Writer> {
  const { default: katex } = await import("/.vitrine/builtin/katex.js");
  // The macros are shared, so that one defined in a formula holds in the later ones.
  const macros = {};
  return (into, formula) =>
    katex.render(texOf(formula), into, { ...OPTIONS, displayMode: isDisplayed(formula), macros });
}

/** KaTeX throws errors, but mhchem throws a code and a message in an array. */
function causeOf(error: unknown): string {
  if (Array.isArray(error)) return String(error.at(-1));
  const { rawMessage, message } = error as { rawMessage?: string; message?: string };
  return rawMessage ?? message ?? String(error);
}

/** Returns the line of the source file at which KaTeX gave up on a formula. */
function faultyLine(formula: HTMLElement, tex: string, error: unknown): number {
  const { position = 0 } = error as { position?: number };
  const fence = formula.matches(".reader-code") ? 1 : 0;
  const before = tex.trimEnd().slice(0, position);
  return sourceLine(formula) + fence + before.split("\n").length - 1;
}
