const SILENT = "script, style, template, noscript, [data-vitrine-chrome]";
const MOST_CHARACTERS = 256 * 1024;

/** The page's text for the search index, with what lies in closed tabs and folds. */
export function words(): string {
  const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  let text = "";
  while (text.length < MOST_CHARACTERS && walker.nextNode()) {
    const { parentElement, nodeValue } = walker.currentNode;
    if (!parentElement?.closest(SILENT)) text += `${nodeValue} `;
  }
  return text.slice(0, MOST_CHARACTERS);
}
