// Gives a component its Tailwind styles.
import { mentionedClasses } from "../libraries/tailwind/mentions";
import { watchClasses } from "../libraries/tailwind/watch";
import type * as Compiler from "./compiler";
import table from "./theme.ts?table";
import tokens from "./tokens.css?raw";

// A page may put a stand-in of its own in this one's place.
const { XMLHttpRequest } = window;

/** Few pages need the compiler. The request blocks, since a new class must be styled before a paint. */
function loadCompiler(): typeof Compiler {
  const request = new XMLHttpRequest();
  request.open("GET", "/.vitrine/builtin/scripts/theme-compiler.js", false);
  request.send();
  return new Function(`${request.responseText}return __vitrineTheme;`)();
}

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
