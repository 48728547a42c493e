const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** How well typed words name a label: 3 wholly, 2 by its start, 1 in any order, 0 not at all. */
export function closeness(label: string, words: string): number {
  const [text, wanted] = [plain(label), plain(words)];
  if (wanted && text === wanted) return 3;
  if (text.startsWith(wanted)) return 2;
  return wanted.split(/\s+/).every((word) => text.includes(word)) ? 1 : 0;
}
