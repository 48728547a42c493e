// Builds the document again on the stage.
import { putControlsAway } from "../reader/at-rest";
import { keepFitted } from "./refit";
import type { Branch, Likeness, Twig } from "./tree";

const HTML = "http://www.w3.org/1999/xhtml";

/** The parser takes names that these methods refuse, such as `@click`. No style can need those. */
function unlessRefused<Made>(make: () => Made): Made | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

function adopt(scope: DocumentOrShadowRoot, texts: string[]): void {
  const sheets = texts.map((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  });
  scope.adoptedStyleSheets = [...scope.adoptedStyleSheets, ...sheets];
}

function setAttributes(element: Element, { attributes }: Branch): void {
  for (const [name, value, namespace] of attributes) {
    // The root has the stage's theme on it already.
    if (element.hasAttribute(name)) continue;
    unlessRefused(() =>
      namespace
        ? element.setAttributeNS(namespace, name, value)
        : Element.prototype.setAttribute.call(element, name, value),
    );
  }
}

async function draw(canvas: HTMLCanvasElement, src: string): Promise<void> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
}

function move(element: Element, { motions = [] }: Branch): void {
  for (const { keyframes, options, pausedAt } of motions) {
    const animation = unlessRefused(() => element.animate(keyframes, options));
    if (!animation || pausedAt === undefined) continue;
    animation.pause();
    animation.currentTime = pausedAt;
  }
}

const loaded = (element: Element): Promise<unknown> =>
  new Promise((resolve) =>
    ["load", "error"].forEach((type) => element.addEventListener(type, resolve)),
  );

/** Resolves once the styles have loaded and the canvases are drawn. */
export async function thaw(json: string): Promise<void> {
  const likeness: Likeness = JSON.parse(json);
  const built: [HTMLElement, Branch][] = [];
  const work: Promise<unknown>[] = [];

  function fill(parent: Node, twigs: Twig[]): void {
    for (const twig of twigs) {
      parent.appendChild(typeof twig === "string" ? new Text(twig) : build(twig));
    }
  }

  function build(branch: Branch): Element {
    const { namespace = HTML, name, children, shadow, drawing } = branch;
    const element =
      unlessRefused(() => document.createElementNS(namespace, name)) ??
      document.createElement("span");
    setAttributes(element, branch);
    fill(element, children);
    if (shadow) {
      const root = element.attachShadow({ mode: "open" });
      fill(root, shadow.children);
      adopt(root, shadow.sheets);
    }
    if (drawing) work.push(draw(element as HTMLCanvasElement, drawing));
    if (element.matches("link[rel=stylesheet][href]:not([disabled], [href=''], [type])")) {
      work.push(loaded(element));
    }
    built.push([element as HTMLElement, branch]);
    return element;
  }

  for (const name of likeness.defined) customElements.define(name, class extends HTMLElement {});
  const [root, base] = [document.documentElement, document.querySelector("base")];
  const contents = document.createDocumentFragment();
  fill(contents, likeness.root.children);
  if (base) contents.querySelector("head")?.append(base);
  setAttributes(root, likeness.root);
  root.replaceChildren(contents);
  adopt(document, likeness.sheets);
  for (const [element, { properties }] of built) Object.assign(element, properties);
  putControlsAway();
  await Promise.allSettled(work);

  if (likeness.hash) location.hash = likeness.hash;
  const fitted = new Map<HTMLElement, number>();
  for (const [element, branch] of built.filter(([{ isConnected }]) => isConnected)) {
    if (branch.raised === "modal") (element as HTMLDialogElement).showModal();
    if (branch.raised === "popover") element.showPopover();
    if (branch.fitted) fitted.set(element, branch.fitted);
    move(element, branch);
  }
  (document.activeElement as HTMLElement | null)?.blur();
  keepFitted(fitted, likeness.width);
  for (const [element, { scroll }] of built) {
    if (scroll) element.scrollTo({ left: scroll[0], top: scroll[1], behavior: "instant" });
  }
  window.scrollTo({ left: 0, top: 0, behavior: "instant" });
}
