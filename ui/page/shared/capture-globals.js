// Keeps a page's own globals from changing what the bundles that run beside it read.
import { transformSync } from "esbuild";

/**
 * Pages often declare these names, as D3 charts do `innerWidth`, and `var` even takes the window's
 * property away. The first bundle in a document runs before the page, and saves them for the rest.
 */
const SAVED = "innerWidth innerHeight scrollX scrollY parent scrollTo getComputedStyle".split(" ");

function saveProperties(scope, names) {
  const saved = {};
  for (const name of names) {
    const { get, value } = Object.getOwnPropertyDescriptor(scope, name) ?? {};
    Object.defineProperty(
      saved,
      name,
      get ? { get: get.bind(scope) } : { value: value?.bind(scope) },
    );
  }
  return saved;
}

const SAVING = `const VITRINE_WINDOW = (globalThis.__vitrineWindow ??= (${saveProperties})(globalThis, ${JSON.stringify(SAVED)}));`;

function withSavedProperties(code) {
  const spellings = SAVED.flatMap((name) =>
    [name, `window.${name}`].map((spelling) => [spelling, `VITRINE_WINDOW.${name}`]),
  );
  const define = Object.fromEntries(spellings);
  return transformSync(SAVING + code, { define, minifyWhitespace: true }).code.trimEnd();
}

/**
 * A page's own `const URL` or `class Map` would hide the browser's from the bridge too, so each
 * bundle first copies the globals that it uses into a scope of its own.
 */
export function withCapturedGlobals(bundle) {
  const code = withSavedProperties(bundle);
  const classes = code.match(/(?<=new |instanceof )[A-Z]\w{2,}|\b[A-Z][A-Za-z]{2,}(?=[.(])/g);
  const others = ["console", "dispatchEvent", "getSelection", "navigator", "performance"];
  const names = new Set([...classes, ...others].filter((name) => !/^IDB|_/.test(name)));
  return `"use strict";{const{${[...names]}}=globalThis;${code}}`;
}
