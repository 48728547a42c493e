// Gives a component its Tailwind styles.
import { mentionedClasses } from "../libraries/tailwind/mentions";
import { watchClasses } from "../libraries/tailwind/watch";
import type * as Compiler from "./compiler";
import compilerCode from "./compiler.ts?script";
import table from "./theme.ts?table";
import tokens from "./tokens.css?raw";

// Few pages need the compiler, but one that does cannot wait for a request. As a string it is at
// hand, and is not parsed.
const loadCompiler = (): typeof Compiler => new Function(compilerCode)();

const tailwind = watchClasses(
  (css) => ({
    table: css === tokens ? table : undefined,
    key: css.slice(tokens.length),
    compiler: () => loadCompiler().themeCompiler(css),
  }),
  tokens,
);

/** Prepares the classes that the module at this address mentions. */
export async function prepareStyles(address: string): Promise<void> {
  const source = await fetch(address).then((response) => response.text(), String);
  // Radix reads a floating panel's layer as it mounts, before a new class could have its style.
  await tailwind.addClasses(["z-50", ...mentionedClasses(source)]);
}
