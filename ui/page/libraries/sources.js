// The entry modules that the table asks to be bundled.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const require = createRequire(import.meta.url);

export const named = (specifier) => `export * from ${JSON.stringify(specifier)};`;

export const whole = (specifier) =>
  `${named(specifier)} export { default } from ${JSON.stringify(specifier)};`;

export const local = (path) => named(resolve(import.meta.dirname, path));

/** A bundler cannot see the names that a CommonJS package exports, so they are spelled out. */
export function commonjs(specifier) {
  const names = Object.keys(require(specifier)).filter((name) => name !== "default");
  return `import library from ${JSON.stringify(specifier)};
    export default library;
    export const { ${names.sort().join(", ")} } = library;`;
}
