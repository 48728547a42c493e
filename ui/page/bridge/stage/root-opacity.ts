// The stage hides a page through its root's opacity, and reading the page's own value has the whole
// view painted again. Few pages set one, which their rules show more quickly.
import { root } from "./elements";
import { hidesPage } from "./hide-page";

/** Reading more rules than this takes longer than the painting. */
const MOST_RULES = 1000;

type AnyRule = Partial<CSSStyleRule & CSSImportRule>;

function mayFadeRoot(rule: CSSRule): boolean {
  const { style, selectorText } = rule as AnyRule;
  if (!style?.opacity || rule instanceof CSSKeyframeRule) return false;
  // A nested or scoped rule's selector does not say by itself what it matches.
  return !selectorText || /&|:scope/.test(selectorText) || root().matches(selectorText);
}

function mayHaveFadingRule(): boolean {
  const lists = [...document.styleSheets, ...document.adoptedStyleSheets].map((it) => it.cssRules);
  let count = 0;
  for (const list of lists) {
    if ((count += list.length) > MOST_RULES) return true;
    for (const rule of list) {
      if (mayFadeRoot(rule)) return true;
      const { cssRules } = (rule as AnyRule).styleSheet ?? (rule as AnyRule);
      if (cssRules?.length) lists.push(cssRules);
    }
  }
  return false;
}

/** Returns false only if nothing of the page's gives the root an opacity. */
export function mayHaveRootOpacity(): boolean {
  if (root().hasAttribute("opacity") || !root().getAnimations().every(hidesPage)) return true;
  try {
    return root().style.opacity !== "" || mayHaveFadingRule();
  } catch {
    // A sheet that was loaded without CORS cannot be read.
    return true;
  }
}
