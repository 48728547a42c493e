export type Styles = CSSStyleSheet | CSSRule;

const sheetOf = (styles: Styles) =>
  (styles as CSSImportRule).styleSheet ?? (styles as CSSStyleSheet);

/** A sheet that was loaded without CORS cannot be read, although its rules apply. */
export function isUnreadable(styles: Styles): boolean {
  try {
    void sheetOf(styles).cssRules;
    return false;
  } catch {
    return true;
  }
}

function* within(styles: Styles): Generator<Styles> {
  yield styles;
  if (isUnreadable(styles)) return;
  for (const rule of sheetOf(styles).cssRules ?? []) yield* within(rule);
}

/** Yields each sheet, and each rule in it however deeply nested or imported. */
export function* walkRules(scope: DocumentOrShadowRoot = document): Generator<Styles> {
  for (const sheet of [...scope.styleSheets, ...scope.adoptedStyleSheets]) yield* within(sheet);
}

export const everyRule = (scope?: DocumentOrShadowRoot): Styles[] => [...walkRules(scope)];
