// Starting Tailwind's compiler takes longer than all the rest of a page's load. For a configuration
// that is known in advance, the build runs it and writes its answers in a table, which is read here.
import { splitAtTopLevelOnly } from "tailwindcss/lib/util/splitAtTopLevelOnly.js";

/**
 * A rule has its layer (components, then utilities), its place in that layer, and its text, in which
 * `&` stands for the class's selector. Variants add their bits to it.
 */
export type Rule = [layer: number, place: number, css: string, variants?: bigint];

/** A variant has its bit, which decides the order of rules, and an at-rule or a selector. */
export type Variant = [bit: number, format: string];

/** These are the kinds of value whose rules differ only in the value itself. */
export type Shape = "length" | "percentage" | "number" | "sum" | "colour" | "translucent";

/** A family is a utility that takes a value, such as `w`. Its numbers are places in the lists. */
export interface Family {
  templates: Partial<Record<Shape, number>>;
  scales: Partial<Record<Shape, number>>;
}

export interface Table {
  /** Every page has these styles. */
  base: string;
  /** This has the classes that no template makes. `null` leaves one to the compiler. */
  classes: Record<string, Rule[] | null>;
  families: Record<string, Family>;
  /** In a template, `§` stands for the value, `¢` for a colour's channels and `α` for its opacity. */
  templates: Rule[][];
  scales: Record<string, string>[];
  opacities: Record<string, string>;
  /** `null` leaves a variant to the compiler. */
  variants: Record<string, Variant | null>;
}

const NUMBER = String.raw`\d*\.?\d+`;
const LENGTH = `${NUMBER}(?:px|r?em|d?v[hw]|ch)`;
const SUM = new RegExp(`^calc\\((${LENGTH}|${NUMBER}%)_?([-+])_?(${LENGTH})\\)$`);
const SHAPES: [Shape, RegExp][] = [
  ["length", new RegExp(`^-?${LENGTH}$`)],
  ["percentage", new RegExp(`^-?${NUMBER}%$`)],
  // Tailwind takes a zero for a length as well.
  ["number", new RegExp(`^(?=.*[1-9])${NUMBER}$`)],
  ["sum", SUM],
  ["colour", /^#(?:[\da-fA-F]{3}){1,2}$/],
];

const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** Returns the start of a colour's function, up to its opacity. */
function channelsOf(colour: string): string {
  if (!colour.startsWith("#")) return colour.replace(" / 1)", "");
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  return `rgb(${[1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16)).join(" ")}`;
}

export function fill(template: Rule[], value: string, opacity = ""): Rule[] {
  const part = (hole: string) =>
    hole === "§" ? value : hole === "¢" ? channelsOf(value) : opacity;
  return template.map(([layer, place, css]) => [layer, place, css.replace(/[§¢α]/g, part)]);
}

/** Returns the rules for a value in a family: `undefined` if only the compiler knows them. */
function rulesInFamily(table: Table, name: string, written: string): Rule[] | undefined {
  const family = table.families[name]!;
  const [, key = written, share] = /^(.+)\/(\d+)$/.exec(written) ?? [];
  const opacity = share && own(table.opacities, share);
  const make = (shape: Shape, value: string) => {
    const template = table.templates[family.templates[shape] ?? -1];
    return template && fill(template, value, opacity);
  };
  for (const [shape, scale] of Object.entries(family.scales) as [Shape, number][]) {
    if (shape === "translucent" && !opacity) continue;
    const value = own(table.scales[scale]!, shape === "translucent" ? key : written);
    if (value) return make(shape, value);
  }
  if (!/\[.+\]|\/\d/.test(written)) return [];

  const value = /^\[(.+)\]$/.exec(key)?.[1] ?? "";
  const shape = SHAPES.find(([, pattern]) => pattern.test(value))?.[0];
  if (!shape || (name.startsWith("-") && value.startsWith("-"))) return undefined;
  if (share) return shape === "colour" && opacity ? make("translucent", value) : undefined;
  return make(shape, value.replace(SUM, "calc($1 $2 $3)"));
}

function rulesOfUtility(table: Table, utility: string): Rule[] | undefined {
  const listed = own(table.classes, utility);
  if (listed !== undefined) return listed ?? undefined;
  if (/^\[[\w-]+:.+\]$/.test(utility)) return undefined;
  for (let end = utility.length; --end > 0;) {
    if (utility[end] !== "-" || !own(table.families, utility.slice(0, end))) continue;
    const rules = rulesInFamily(table, utility.slice(0, end), utility.slice(end + 1));
    if (rules?.length !== 0) return rules;
  }
  return [];
}

/** Tailwind moves pseudo-elements, merges groups and compares widths, which the table does not. */
function interact(formats: string[], rules: Rule[]): boolean {
  const count = (pattern: RegExp) => formats.filter((format) => pattern.test(format)).length;
  const isCompound = () => count(/&/) > 1 || rules.some(([, , css]) => /&[^{]/.test(css));
  return (count(/::/) > 0 && isCompound()) || count(/\.(group|peer)/) > 1 || count(/width/) > 1;
}

/** The variants come innermost first. */
function withVariants([layer, place, css]: Rule, variants: Variant[]): Rule {
  let [selector, bits] = ["&", 0n];
  for (const [bit, format] of variants) {
    bits |= 1n << BigInt(bit);
    if (format.startsWith("@")) css = `${format}{${css}}`;
    else selector = format.replaceAll("&", () => selector);
  }
  return [layer, place, css.replaceAll("&", () => selector), bits];
}

const asImportant = ([layer, place, css]: Rule): Rule => [
  layer,
  place,
  css.includes("&") ? css.replaceAll(";", "!important;") : css,
];

/** Returns a class's rules: none if it is not Tailwind's, and `undefined` if the table cannot say. */
export function rulesOf(table: Table, name: string): Rule[] | undefined {
  const [utility = "", ...names] = name.includes(":")
    ? splitAtTopLevelOnly(name, ":").reverse()
    : [name];
  const mayExist = (variant: string) =>
    Object.hasOwn(table.variants, variant) || /[[/]/.test(variant);
  if (!names.every(mayExist)) return [];
  const isImportant = utility.startsWith("!");
  const plain = rulesOfUtility(table, utility.slice(isImportant ? 1 : 0));
  const rules = isImportant ? plain?.map(asImportant) : plain;
  if (!rules?.length || names.length === 0) return rules;

  const variants = names.map((variant) => table.variants[variant]).filter((variant) => !!variant);
  const formats = variants.map(([, format]) => format);
  if (variants.length < names.length || interact(formats, rules)) return undefined;
  return rules.map((rule) => withVariants(rule, variants));
}

const compare = <T>(one: T, other: T): number => (one < other ? -1 : one > other ? 1 : 0);

/** Puts the rules of these classes in Tailwind's order, after the styles that every page has. */
export function stylesheet(table: Table, classes: Map<string, Rule[]>): string {
  const rules = [...classes].flatMap(([name, rules]) =>
    rules.map(([layer, place, css, bits = 0n]) => ({
      name,
      layer: bits ? layer + 2 : layer,
      bits,
      place,
      css: css.replaceAll("&", () => `.${CSS.escape(name)}`),
    })),
  );
  rules.sort(
    (one, other) =>
      one.layer - other.layer ||
      compare(one.bits, other.bits) ||
      one.place - other.place ||
      compare(one.name, other.name),
  );
  return [table.base, ...rules.map(({ css }) => css)].join("\n");
}
