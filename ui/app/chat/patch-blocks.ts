// Changes only the elements whose HTML has changed, so that a selection in the others survives.
import type { BlockChange } from "./growing-markdown";
import { htmlOf, type Block } from "./markdown";

/** Updates an element that has one child for each block. */
export function patchBlocks(parent: Element, { from, before, after }: BlockChange): void {
  patch(parent, from, before, after, htmlOf, (element, old, block) => {
    if (old.open !== block.open || old.close !== block.close) return false;
    const holder = element.querySelector(":scope > pre > code, :scope > table > tbody") ?? element;
    patch(holder, 0, old.parts, block.parts, String, () => false);
    return true;
  });
}

/** `mend` may update a child in place, and says whether it did. */
function patch<Item extends Block | string>(
  parent: Element,
  from: number,
  before: Item[],
  after: Item[],
  html: (item: Item) => string,
  mend: (element: Element, old: Item, item: Item) => boolean,
): void {
  for (let count = before.length; count > after.length; count--) parent.lastElementChild?.remove();
  before.forEach((old, index) => {
    const item = after[index];
    if (item === undefined || item === old) return;
    const element = parent.children[from + index];
    if (element && !mend(element, old, item)) element.outerHTML = html(item);
  });
  const added = after.slice(before.length);
  if (added.length > 0) parent.insertAdjacentHTML("beforeend", added.map(html).join(""));
}
