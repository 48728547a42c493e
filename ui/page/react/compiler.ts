import typography from "@tailwindcss/typography";
import { type Compile, compiler } from "../libraries/tailwind/compiler";
import { config } from "./theme";

/** Typography takes longer to start than all the rest, so it waits until something may need it. */
export function themeCompiler(css: string): Compile {
  const plugins = config.plugins?.filter((plugin) => plugin !== typography);
  let [whole, light]: (Compile | undefined)[] = [];
  return (classes) => {
    const hasProse = [css, ...classes].some((text) => /prose|typography/.test(text));
    if (hasProse) return (whole ??= compiler(config, css))(classes);
    return (light ??= compiler({ ...config, plugins }, css))(classes);
  };
}
