import postcss from "postcss";
import { asClass } from "tailwindcss/lib/util/nameClass.js";
import { createContext } from "tailwindcss/lib/lib/setupContextUtils.js";
import resolveConfig from "tailwindcss/resolveConfig.js";
import { beforeAll, expect, test, vi } from "vitest";
import { themeCompiler } from "../../react/compiler";
import { config } from "../../react/theme";
import { cdnCompiler } from "./cdn-compiler";
import { compiler } from "./compiler";
import { bundledExports, componentSource } from "./tables.js";
import { mentionedClasses } from "./mentions";
import { rulesOf, stylesheet } from "./table";

const SLOW = 120_000;
const words = (text) => text.trim().split(/\s+/);

let table;
beforeAll(async () => {
  vi.stubGlobal("CSS", { escape: (name) => asClass(name).slice(1) });
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const { tabulate } = await bundledExports("./tabulate.ts");
  table = await tabulate(config, "", componentSource());
}, SLOW);

/** Lists each declaration with its place, in order. Repeats and the order of keyframes mean nothing. */
function meaningOf(css) {
  const [lines, keyframes] = [[], new Set()];
  postcss.parse(css).walkDecls(({ parent, prop, value, important }) => {
    let line = `${prop}:${value.trim()}${important ? "!" : ""}`;
    for (let node = parent; node.type !== "root"; node = node.parent) {
      line = `${node.selector ?? `@${node.name} ${node.params}`} { ${line}`;
    }
    if (line.includes("@keyframes")) keyframes.add(line);
    else lines.push(line);
  });
  return [...new Set(lines), ...[...keyframes].sort()];
}

/** Compares the table with Tailwind, on those of the classes for which it has an answer. */
async function expectSameStyles(names) {
  const answers = new Map(names.map((name) => [name, rulesOf(table, name)]).filter(([, it]) => it));
  const expected = await compiler(config, "")(new Set(answers.keys()));
  expect(meaningOf(stylesheet(table, answers))).toEqual(meaningOf(expected));
}

const undecided = (names) => names.filter((name) => !rulesOf(table, name));

test("every class of the theme has Tailwind's rules, in its order", { timeout: SLOW }, async () => {
  const names = createContext(resolveConfig({ ...config, content: [] })).getClassList();
  expect(undecided(names).filter((name) => !name.includes("prose"))).toEqual([]);
  await expectSameStyles(names);
});

test("so have arbitrary values and opacities, in every family", { timeout: SLOW }, async () => {
  const values = words(`[3px] [-2.5rem] [80vh] [33.3%] [-5%] [1.02] [600] [0] [#1a2B3c] [#fff]/5
    [calc(100vh-4rem)] [calc(100%_+_2px)] [3px]/50 red-500/20 primary/85 white/8 current/50 sm/6 1/7
    transparent/10 nothing`);
  await expectSameStyles(
    Object.keys(table.families).flatMap((family) => values.map((value) => `${family}-${value}`)),
  );
});

test("so have variants, alone and together", { timeout: SLOW }, async () => {
  const utilities = words(`p-4 !-mt-2 bg-black/50 space-x-2 placeholder-red-500 container !container
    animate-spin !animate-ping animate-in select-none w-[3px] [translate:0_-50%] duration-200`);
  const variants = [...Object.keys(table.variants), "unknown"];
  const common = words(`sm lg dark hover focus group-hover peer-checked placeholder print * rtl
    motion-safe data-[state=open] data-[disabled] [&>svg] [&>tr]`);
  const pairs = common.flatMap((outer) => common.map((inner) => `${outer}:${inner}`));
  const names = [...variants, ...pairs].flatMap((variant, index) =>
    utilities.filter((_, at) => (at + index) % 3 === 0).map((utility) => `${variant}:${utility}`),
  );
  await expectSameStyles([...utilities, ...names]);
});

test("the table answers for usual classes and the built-in components, and guesses no others", async () => {
  const usual = words(`md:hover:bg-white/20 dark:group-hover:text-[#abc] -translate-x-1/2 !h-[60vh]
    hover:scale-[1.02] h-[calc(100vh-4rem)] lucide-arrow-up display:flex items[0] text/html`);
  const builtIn = mentionedClasses(componentSource());
  expect(undecided([...usual, ...builtIn])).toEqual([]);
  await expectSameStyles([...usual, ...builtIn]);

  const rare = words(`prose md:prose-lg before:block max-md:flex text-sm/6
    w-[theme(spacing.4)] [mask-type:alpha] [&_p]:mt-2 group-hover/item:flex bg-[url('a.png')]`);
  expect(undecided(rare)).toEqual(rare);
});

test("the compiler adds typography once a class needs it", { timeout: SLOW }, async () => {
  const compile = themeCompiler("");
  const classes = new Set(words("before:block max-md:flex container hover:p-[theme(spacing.4)]"));
  for (const name of ["p-1", "prose-a:underline", "md:prose-lg"]) {
    classes.add(name);
    expect(await compile(classes)).toBe(await compiler(config, "")(classes));
  }
});

test("the bundled compiler makes what Tailwind's own files do", { timeout: SLOW }, async () => {
  const bundled = await bundledExports("./cdn-compiler.ts");
  const own = {
    theme: { extend: { colors: { brand: { DEFAULT: "#123", deep: { 2: "#456" } } } } },
  };
  const input = [own, ["forms", "typography"], "@layer components { .note { @apply md:p-2; } }"];
  const classes = new Set(
    words(`note prose md:prose-lg prose-a:underline form-input bg-brand text-brand-deep-2/50 filter
      container space-x-2 animate-spin before:block peer-checked:!-mt-[theme(spacing.4)]`),
  );
  const css = await bundled.cdnCompiler(...input)(classes);
  expect(css).toContain("rgb(68 85 102 / 0.5)");
  expect(css).toBe(await cdnCompiler(...input)(classes));
});

test("a source's classes are found in strings, templates and arrays", () => {
  const source = `jsx("p", { className: \`w-1/2 md:p-1.5 \${on ? "!mt-2" : ["h-[3px]"][0]} w-[\${n}px]
    bg-[url('a,b.png')] [&>svg[width='24']]:size-4\` })`;
  const found = mentionedClasses(source).filter((name) => rulesOf(table, name)?.length !== 0);
  expect(found).toEqual(
    expect.arrayContaining(
      words(`w-1/2 md:p-1.5 !mt-2 h-[3px] bg-[url('a,b.png')] [&>svg[width='24']]:size-4`),
    ),
  );
  expect(found.join(" ")).not.toContain("${");
});
