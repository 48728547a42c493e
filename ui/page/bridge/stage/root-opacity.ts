// The stage hides a page through its root's opacity, and reading the page's own value has the whole
// view painted again. Few pages set one, which their rules show more quickly.
import { isUnreadable, walkRules, type Styles } from "./css-rules";
import { root } from "./elements";
import { hidesPage } from "./hide-page";

/** Reading more rules than this takes longer than the painting. */
const MOST_RULES = 1000;

function mayFadeRoot(rule: Styles): boolean {
  const { style, selectorText } = rule as Partial<CSSStyleRule>;
  if (!style?.opacity || rule instanceof CSSKeyframeRule) return false;
  try {
    // A nested or scoped rule's selector does not say by itself what it matches.
    return !selectorText || /&|:scope/.test(selectorText) || root().matches(selectorText);
  } catch {
    // A selector with a namespace is valid only in its own sheet.
    return true;
  }
}

/** Returns false only if nothing of the page's gives the root an opacity. */
export function mayHaveRootOpacity(): boolean {
  if (root().hasAttribute("opacity") || root().style?.opacity !== "") return true;
  if (!root().getAnimations().every(hidesPage)) return true;
  let count = 0;
  for (const rule of walkRules())
    if (++count > MOST_RULES || isUnreadable(rule) || mayFadeRoot(rule)) return true;
  return false;
}
