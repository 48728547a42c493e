// The build puts these in place of Mermaid's slowest helpers. They give the same results.

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** Copies a section of the configuration as deeply as Mermaid does. */
function copySection(section: Tree, depth = 1): unknown {
  if (Array.isArray(section)) return section.slice();
  const copy = { ...section };
  for (const key in depth > 0 ? copy : {}) {
    const value = copy[key];
    if (isTree(value)) copy[key] = copySection(value, depth - 1);
  }
  return copy;
}

const field = (value: unknown): PropertyDescriptor => ({
  value,
  writable: true,
  enumerable: true,
  configurable: true,
});

const copiedWhenRead = (key: string, section: Tree): PropertyDescriptor => ({
  enumerable: true,
  configurable: true,
  get() {
    const copy = copySection(section);
    Reflect.defineProperty(this, key, field(copy));
    return copy;
  },
  set(value: unknown) {
    Reflect.defineProperty(this, key, field(value));
  },
});

const layouts = new WeakMap<Tree, PropertyDescriptorMap>();

/**
 * Copies Mermaid's configuration, which has a thousand settings. Mermaid asks for a copy several
 * times for each node and edge, and reads one or two sections, so only those are really copied.
 */
export function copyConfig(config: Tree): Tree {
  let layout = layouts.get(config);
  if (!layout) {
    layouts.set(config, (layout = {}));
    for (const [key, value] of Object.entries(config)) {
      layout[key] = isTree(value) ? copiedWhenRead(key, value) : field(value);
    }
  }
  return Object.defineProperties({}, layout);
}

const PARAGRAPH = /^<p>([^]*)<\/p>$/;
const LINE_BREAK = /<br ?\/?>/g;
/** An HTML parser or serializer treats these characters specially. */
const SPECIAL = /[<>&\r\0\u00a0]/;

/**
 * Returns a label as DOMPurify would, if it is only words and line breaks, perhaps in a paragraph.
 * Mermaid would have two documents parsed to find that out.
 */
export function plainLabel(label: unknown): string | undefined {
  if (typeof label !== "string") return undefined;
  if (!label.includes("<")) return label;
  const words = (PARAGRAPH.exec(label)?.[1] ?? label).replace(LINE_BREAK, "");
  return SPECIAL.test(words) ? undefined : label.replace(LINE_BREAK, "<br>");
}
