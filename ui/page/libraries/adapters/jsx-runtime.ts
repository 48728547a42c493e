// React finds an undefined component, or an object among the children, only after the author's code
// has returned, with no line to show. Here the error is made while the line is known, and thrown
// only if the element is rendered.
import type { ElementType } from "react";
import * as runtime from "react/jsx-runtime";

const RENDERABLE = ["react.element", "react.portal", "react.lazy"].map((name) => Symbol.for(name));

function isStrayObject(child: unknown): child is object {
  if (typeof child !== "object" || child === null || Symbol.iterator in child) return false;
  return !RENDERABLE.includes(Reflect.get(child, "$$typeof"));
}

function describe(stray: object): string {
  if ("$$typeof" in stray) return "a component; write <Name /> and not {Name}";
  if (stray instanceof Date) return "a Date; format it as text";
  return `object with keys {${Object.keys(stray).join(", ")}}`;
}

function faultOf(type: unknown, children: unknown): string | undefined {
  if (type === undefined || type === null) {
    return `Element type is invalid: expected a tag name or a component, but got ${type}. Check the component's name and its import.`;
  }
  if (typeof type !== "string" || type === "textarea") return undefined;
  const stray = (Array.isArray(children) ? children : [children]).find(isStrayObject);
  return stray && `Objects are not valid as a React child (found: ${describe(stray)}).`;
}

function checked(type: ElementType, props: unknown): ElementType {
  const fault = faultOf(type, (props as { children?: unknown }).children);
  if (!fault) return type;
  const error = new TypeError(fault);
  return () => {
    throw error;
  };
}

export const Fragment = runtime.Fragment;
export const jsx: typeof runtime.jsx = (type, props, key) =>
  runtime.jsx(checked(type, props), props, key);
export const jsxs: typeof runtime.jsxs = (type, props, key) =>
  runtime.jsxs(checked(type, props), props, key);
