const SHORT = 22;

/** A line would otherwise break at any hyphen, and leave "--" apart from its "force". */
export function keepShortCodeWhole(report: HTMLElement): void {
  for (const code of report.querySelectorAll(":is(p, li, td) > code")) {
    code.toggleAttribute("data-short", code.textContent.length <= SHORT);
  }
}
