// Runs at build time. It asks Tailwind for every class of a configuration, and writes the table.
import type { ChildNode } from "postcss";
import type { Config } from "tailwindcss";
import { generateRules } from "tailwindcss/lib/lib/generateRules.js";
import { createContext } from "tailwindcss/lib/lib/setupContextUtils.js";
import type { Context } from "tailwindcss/lib/processTailwindFeatures.js";
import { asClass } from "tailwindcss/lib/util/nameClass.js";
import { splitAtTopLevelOnly } from "tailwindcss/lib/util/splitAtTopLevelOnly.js";
import resolveConfig from "tailwindcss/resolveConfig.js";
import { compiler, NEEDS_PREFIX } from "./compiler";
import { mentionedClasses } from "./mentions";
import {
  type Family,
  fill,
  type Rule,
  rulesOf,
  type Shape,
  type Table,
  type Variant,
} from "./table";

/** A template is made from the first value of its shape, and must hold for the others. */
const SAMPLES: Record<Shape, string[]> = {
  length: ["1234.5px", ".75rem", "-2vh"],
  percentage: ["1234.5%", "7%", "-2%"],
  number: ["1234.5", "7"],
  sum: ["calc(1234.5% - 5px)", "calc(7vh + 2rem)"],
  colour: ["#0b1621", "#AbC"],
  translucent: ["#0b1621", "#AbC"],
};
/** Arbitrary properties follow every utility. */
const LAST_PLACE = 1e6;

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

const places = new WeakMap<unknown[], Map<string, number>>();

/** Returns where an item is in a list, to which it is added if it is new. */
function placeIn<T>(list: T[], item: T): number {
  const known = places.get(list) ?? new Map<string, number>();
  const text = JSON.stringify(item);
  if (!known.has(text)) places.set(list, known.set(text, list.push(item) - 1));
  return known.get(text)!;
}

function textOf(node: ChildNode): string {
  if (node.type === "decl") {
    const text = `${node.prop}:${node.value};`;
    return NEEDS_PREFIX.test(node.prop) ? `-webkit-${text}${text}` : text;
  }
  // `@defaults` only marks the rules that use variables of the base styles.
  if (node.type === "comment" || !node.nodes) return "";
  const head = node.type === "rule" ? node.selector : `@${node.name} ${node.params}`;
  return `${head}{${node.nodes.map(textOf).join("")}}`;
}

function actualRules(context: Context, name: string): Rule[] {
  return generateRules(new Set([name]), context).map(([sort, node]) => [
    sort.parentLayer === "components" ? 0 : 1,
    sort.arbitrary ? LAST_PLACE : Number(sort.index),
    textOf(node).replaceAll(asClass(name), "&"),
  ]);
}

function templateOf(context: Context, family: string, shape: Shape): Rule[] | undefined {
  const share = shape === "translucent" ? "/35" : "";
  const rulesFor = (value: string) =>
    actualRules(context, `${family}-[${value.replaceAll(" ", "_")}]${share}`);
  const [first = "", ...others] = SAMPLES[shape].filter(
    (value) => family[0] !== "-" || value[0] !== "-",
  );
  const template = rulesFor(first).map(([layer, place, css]): Rule => {
    const holed = css.replaceAll("rgb(11 22 33 / 0.35", "¢ / α").replaceAll("rgb(11 22 33", "¢");
    return [layer, place, holed.replaceAll(first, "§")];
  });
  const holds = others.every((value) => same(fill(template, value, "0.35"), rulesFor(value)));
  return template.length > 0 && holds ? template : undefined;
}

/** Adds a family. The theme's colours go into a scale, as do other values that a template fits. */
function addFamily(table: Table, context: Context, name: string, values: [string, unknown][]) {
  const family: Family = (table.families[name] = { templates: {}, scales: {} });
  const templates = new Map<Shape, Rule[]>();
  for (const shape of Object.keys(SAMPLES) as Shape[]) {
    const template = templateOf(context, name, shape);
    if (template) templates.set(shape, template);
    if (template) family.templates[shape] = placeIn(table.templates, template);
  }
  const scales: Partial<Record<Shape, Record<string, string>>> = {};
  for (const [key, given] of values) {
    const value = String(given).replace("<alpha-value>", "1");
    if (templates.has("colour") && /^#|<alpha-value>/.test(String(given)) && key !== "DEFAULT") {
      (scales.colour ??= {})[key] = value;
      if (templates.has("translucent")) (scales.translucent ??= {})[key] = value;
      continue;
    }
    const className = key === "DEFAULT" ? name : `${name}-${key}`;
    const rules = actualRules(context, className);
    if (rules.length === 0) continue;
    if (key !== "DEFAULT" && same(fill(templates.get("length") ?? [], value), rules)) {
      (scales.length ??= {})[key] = value;
    } else {
      table.classes[className] = rules;
    }
  }
  for (const [shape, scale] of Object.entries(scales)) {
    family.scales[shape as Shape] = placeIn(table.scales, scale);
  }
}

/** Returns a variant that only wraps a rule or changes its selector, and otherwise `null`. */
function variantOf(context: Context, name: string): Variant | null {
  const probe = `${name}:text-black`;
  const [found, ...more] = generateRules(new Set([probe]), context);
  // Other variants with an order of their own go against that of their bits.
  const isScreen = name in context.tailwindConfig.theme.screens;
  if (!found || more.length > 0 || (found[0].options.length > 0 && !isScreen)) return null;
  const body = actualRules(context, "text-black")[0]![2].slice("&".length);
  const [before = "", after] = actualRules(context, probe)[0]![2].split(body);
  const bit = found[0].variants.toString(2).length - 1;
  if (after === "") return [bit, before];
  return after === "}" && before.endsWith("{&") ? [bit, before.slice(0, -"{&".length)] : null;
}

/**
 * Makes the table for a configuration and an input stylesheet. It also covers the arbitrary values
 * and variants that `source` mentions.
 */
export async function tabulate(
  config: Partial<Config>,
  css: string,
  source: string,
): Promise<Table> {
  const context = createContext(resolveConfig({ ...config, content: [] }));
  const table: Table = {
    base: await compiler(config, css)(new Set()),
    classes: {},
    families: {},
    templates: [],
    scales: [],
    opacities: context.tailwindConfig.theme.opacity,
    variants: {},
  };
  for (const [name, plugins] of context.candidateRuleMap) {
    // The key for the rules that every page has is an object.
    if (typeof name !== "string") continue;
    const matchers = plugins.filter(([, rule]) => typeof rule === "function");
    // Typography's rules are long, and name one another.
    if (matchers.length < plugins.length) {
      table.classes[name] = name.includes("prose") ? null : actualRules(context, name);
    }
    if (matchers.length === 0) continue;
    const values = matchers.flatMap(([{ options }]) => Object.entries(options.values ?? {}));
    addFamily(table, context, name, values);
    if (matchers.some(([{ options }]) => options.supportsNegativeValues)) {
      addFamily(table, context, `-${name}`, values);
    }
  }

  const addVariant = (name: string) => (table.variants[name] = variantOf(context, name));
  [...context.variantMap.keys()].forEach(addVariant);
  const rest = mentionedClasses(source).filter((name) => !rulesOf(table, name));
  const parts = rest.map((name) => splitAtTopLevelOnly(name, ":"));
  // Arbitrary variants get their bits as they are met, and Tailwind orders them by name.
  parts
    .flatMap((names) => names.slice(0, -1))
    .sort()
    .forEach(addVariant);
  for (const utility of parts.map((names) => names.at(-1)!.replace(/^!/, ""))) {
    if (!rulesOf(table, utility)) table.classes[utility] = actualRules(context, utility);
  }
  return table;
}
