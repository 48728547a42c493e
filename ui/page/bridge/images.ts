// To a sandboxed page its own pictures are another origin's: they would taint a canvas, and an SVG
// sprite would not load at all.
import { intercept, interceptProperty } from "../shared/intercept";
import { isOwn, nativeFetch, resolve } from "./own-files";
import { holdStage as hold } from "./stage/pending-work";

const ID_OR_REFERENCE = /\sid=["']|url\(["']?#|href=["']#/g;

const sprites = new Map<string, Promise<string>>();

function loadWithCors(address: unknown, image: HTMLImageElement): unknown {
  const url = resolve(address);
  if (address && url && isOwn(url)) image.crossOrigin ??= "anonymous";
  return address;
}

/**
 * Copies a sprite into the document, out of sight, and returns the prefix that its ids got there.
 */
async function loadSprite(address: string): Promise<string> {
  const prefix = `vitrine-sprite${sprites.size}-`;
  const response = await nativeFetch(address);
  const markup = (await response.text()).replace(ID_OR_REFERENCE, `$&${prefix}`);
  const sprite = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  if (sprite instanceof SVGSVGElement) {
    // Gradients do not paint from inside `display: none`.
    sprite.setAttribute("style", "position: absolute; width: 0; height: 0");
    sprite.ariaHidden = "true";
    document.documentElement.append(sprite);
  }
  return prefix;
}

function inlineSprite({ href }: SVGUseElement): void {
  const address = href.baseVal;
  const url = /^[^#]+#/.test(address) ? resolve(address) : null;
  if (!url || !isOwn(url)) return;
  if (!sprites.has(url.pathname)) sprites.set(url.pathname, loadSprite(url.href));
  const inlined = sprites.get(url.pathname)!.then((prefix) => {
    if (href.baseVal === address) href.baseVal = `#${prefix}${url.hash.slice(1)}`;
  });
  hold(inlined);
}

function inlineSpritesIn(node: Node): void {
  if (node instanceof SVGUseElement) inlineSprite(node);
  else if (node instanceof Element && node.firstElementChild) {
    node.querySelectorAll("use").forEach(inlineSprite);
  }
}

export function installImages(): void {
  interceptProperty(HTMLImageElement.prototype, "src", { set: loadWithCors });
  intercept(Element.prototype, "setAttribute", (proceed, [name, value], element) => {
    if (name === "src" && element instanceof HTMLImageElement) loadWithCors(value, element);
    return proceed();
  });
  addEventListener("DOMContentLoaded", () => {
    inlineSpritesIn(document.documentElement);
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) addedNodes.forEach(inlineSpritesIn);
    }).observe(document, { subtree: true, childList: true });
  });
}
