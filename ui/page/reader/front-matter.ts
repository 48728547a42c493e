/** Puts the front matter under the report's own title, and drops a title that only repeats it. */
export function placeFrontMatter(report: HTMLElement): void {
  const front = report.querySelector(".reader-front");
  const heading = front?.nextElementSibling;
  if (!front || heading?.tagName !== "H1") return;
  const title = front.querySelector('[data-key="title"] dd');
  if (title && letters(heading).includes(letters(title))) title.parentElement?.remove();
  heading.after(front);
}

function letters(element: Element): string {
  return element.textContent.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
