// A check or an export may ask for light or dark, but the engine's own preference is one for all pages.
import type { ColorScheme } from "../../../protocol/wire";
import { intercept } from "../../shared/intercept";
import { listen } from "../faults/native-functions";
import { laidOut } from "./elements";
import { pacedEach } from "./progress";
import { everyRule } from "./css-rules";

const FEATURE = /\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/gi;
const [ALWAYS, NEVER] = ["(min-height: 0px)", "(max-height: 0px)"];

const offersBoth = (schemes: string): boolean =>
  /\blight\b/.test(schemes) && /\bdark\b/.test(schemes);

/**
 * Forces a colour scheme, unless the engine prefers it already. Returns a function to call once the
 * page has settled, which goes over the whole page again, including shadow trees.
 */
export function forceColorScheme(scheme: ColorScheme): (() => Promise<void>) | undefined {
  if (matchMedia(`(prefers-color-scheme: ${scheme})`).matches) return;

  const rewriteQuery = (query: string): string =>
    query.replace(FEATURE, (_, wanted) => (wanted.toLowerCase() === scheme ? ALWAYS : NEVER));

  function choose(style: CSSStyleDeclaration | undefined): void {
    if (!style || !offersBoth(style.getPropertyValue("color-scheme"))) return;
    style.setProperty("color-scheme", scheme, style.getPropertyPriority("color-scheme"));
  }

  function rewriteMediaAttributes(scope: ParentNode): void {
    for (const element of scope.querySelectorAll("[media*=prefers-color]")) {
      element.setAttribute("media", rewriteQuery(element.getAttribute("media")!));
    }
  }

  function rewriteStyles(scope: Document | ShadowRoot): void {
    for (const rule of everyRule(scope)) {
      const { media, style } = rule as Partial<CSSMediaRule & CSSStyleRule>;
      if (media?.mediaText.includes("prefers-color"))
        media.mediaText = rewriteQuery(media.mediaText);
      choose(style);
    }
    rewriteMediaAttributes(scope);
    for (const meta of scope.querySelectorAll<HTMLMetaElement>("meta[name=color-scheme]")) {
      if (offersBoth(meta.content)) meta.content = scheme;
    }
  }

  // Scripts read their charts' colours from the styles, so each sheet is dealt with as it arrives.
  let known = 0;
  const rewriteNewSheets = (): void => {
    const sheets = document.styleSheets.length + document.adoptedStyleSheets.length;
    if (known !== (known = sheets)) rewriteStyles(document);
  };
  const arrivals = new MutationObserver(() => {
    if (document.head) rewriteMediaAttributes(document.head);
    rewriteNewSheets();
  });
  arrivals.observe(document, { subtree: true, childList: true });
  listen(document, "load", ({ target }) => "sheet" in target! && rewriteStyles(document));
  intercept(window, "getComputedStyle", (proceed) => (rewriteNewSheets(), proceed()));
  intercept(window, "matchMedia", (proceed, args) => {
    if (args.length > 0) args[0] = rewriteQuery(String(args[0]));
    return proceed();
  });

  return async () => {
    rewriteStyles(document);
    await pacedEach(laidOut(), (element) => {
      choose((element as HTMLElement).style);
      if (element.shadowRoot) rewriteStyles(element.shadowRoot);
    });
  };
}
