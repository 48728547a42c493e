// Changes only the elements whose HTML has changed, so that a selection in the others survives.
import type { BlockChange } from "./growing-markdown";
import { htmlOf, type Block } from "./markdown";

/** Layout and painting visit every sibling of what has changed, so blocks stand in groups. */
const GROUP_SIZE = 40;

/** Updates an element that holds the blocks as they were before the change. */
export function patchBlocks(parent: Element, { from, before, after }: BlockChange): void {
  for (let count = before.length; count > after.length; count--) {
    const group = parent.lastElementChild;
    group?.lastElementChild?.remove();
    if (!group?.firstElementChild) group?.remove();
  }
  after.forEach((block, offset) => {
    const index = from + offset;
    const group =
      parent.children[Math.floor(index / GROUP_SIZE)] ??
      parent.appendChild(document.createElement("div"));
    const old = before[offset];
    const element = group.children[index % GROUP_SIZE];
    if (!old || !element) group.insertAdjacentHTML("beforeend", htmlOf(block));
    else if (old.open === block.open && old.close === block.close) patchParts(element, old, block);
    else element.outerHTML = htmlOf(block);
  });
}

function patchParts(element: Element, { parts: before }: Block, { parts: after }: Block): void {
  // A list holds its items itself.
  const holder = element.matches(".code, .table")
    ? element.querySelector("pre > code, tbody")
    : element;
  if (!holder) return;
  for (let count = before.length; count > after.length; count--) holder.lastElementChild?.remove();
  after.forEach((html, index) => {
    if (html === before[index]) return;
    const part = holder.children[index];
    if (part) part.outerHTML = html;
    else holder.insertAdjacentHTML("beforeend", html);
  });
}
