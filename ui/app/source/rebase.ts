import { diff3Merge } from "node-diff3";
import type { Draft } from "./drafts.svelte";

/** Where both changed the same lines. The person's stand there, and these gave way. */
export interface Clash {
  line: number;
  theirs: string;
}

/** Carries a draft's edits onto a later text of its file. */
export function rebase({ base, text }: Draft, later: string): { text: string; clashes: Clash[] } {
  let lines: string[] = [];
  const clashes: Clash[] = [];
  const regions = diff3Merge(text.split("\n"), base.split("\n"), later.split("\n"));
  for (const { ok = [], conflict } of regions) {
    if (conflict) clashes.push({ line: lines.length + 1, theirs: conflict.b.join("\n") });
    lines = lines.concat(conflict?.a ?? ok);
  }
  return { text: lines.join("\n"), clashes };
}
