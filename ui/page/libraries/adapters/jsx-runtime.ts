import type { ElementType } from "react";
import * as runtime from "react/jsx-runtime";

/**
 * React finds an undefined component only once the author's code has returned, with no line to
 * show. The error is made here, where the line is known, and thrown only if the element is rendered.
 */
function renderable(type: ElementType | null | undefined): ElementType {
  if (type !== undefined && type !== null) return type;
  const error = new TypeError(
    `Element type is invalid: expected a tag name or a component, but got ${type}. ` +
      "Check the component's name and its import.",
  );
  return () => {
    throw error;
  };
}

export const Fragment = runtime.Fragment;
export const jsx: typeof runtime.jsx = (type, props, key) =>
  runtime.jsx(renderable(type), props, key);
export const jsxs: typeof runtime.jsxs = (type, props, key) =>
  runtime.jsxs(renderable(type), props, key);
