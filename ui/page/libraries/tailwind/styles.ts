// Gets a page's stylesheet from the cheapest source that has it: the table, then what the version's
// check has kept, and only then the compiler.
import { bridge } from "../adapters/bridge";
import type { Compile } from "./compiler";
import { type Rule, rulesOf, stylesheet, type Table } from "./table";

/** A setup is one configuration with one input stylesheet. */
export interface Setup {
  table?: Table;
  /** This spells out all that the styles depend on. It is absent if no text can, as for a function. */
  key?: string;
  compiler(): Promise<Compile> | Compile;
}

interface Kept {
  key: string;
  classes: string[];
  css: string;
}

const KEPT = "tailwind";

/**
 * Returns a function that takes further classes, and gives the stylesheet for all so far, or nothing
 * if that has not changed.
 */
export function stylesFor({ table, key, compiler }: Setup) {
  const tabled = new Map<string, Rule[]>();
  /** These are the classes that may have rules. */
  const classes = new Set<string>();
  const kept = bridge?.prepared.get(KEPT) as Kept | undefined;
  const keptClasses = key !== undefined && kept?.key === key ? new Set(kept.classes) : undefined;
  let compile: Compile | undefined;
  let count = -1;

  return async (names: string[]): Promise<string | undefined> => {
    for (const name of names) {
      const rules = table && rulesOf(table, name);
      if (rules?.length === 0) continue;
      classes.add(name);
      if (rules) tabled.set(name, rules);
    }
    if (classes.size === count) return undefined;
    count = classes.size;
    if (table && tabled.size === count) return stylesheet(table, tabled);
    const all = [...classes];
    if (keptClasses && all.every((name) => keptClasses.has(name))) return kept?.css;

    compile ??= await compiler();
    const css = await compile(classes);
    if (key !== undefined) bridge?.prepared.keep(KEPT, (): Kept => ({ key, classes: all, css }));
    return css;
  };
}
