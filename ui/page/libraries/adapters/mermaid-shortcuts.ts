// The build puts these in place of Mermaid's slowest helpers. They give the same results.

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** Returns a function that copies an object, and the objects in it down to `depth`. */
function copier(tree: Tree, depth: number): () => unknown {
  if (Array.isArray(tree)) return () => tree.slice();
  const branches = Object.entries(depth > 0 ? tree : {}).flatMap(([key, value]) =>
    isTree(value) ? [{ key, copy: copier(value, depth - 1) }] : [],
  );
  return () => {
    const result = { ...tree };
    for (const { key, copy } of branches) result[key] = copy();
    return result;
  };
}

const copiers = new WeakMap<Tree, () => unknown>();

/**
 * Copies Mermaid's configuration, which it asks for several times for each node and edge. Its own
 * `merge` defines a thousand properties one by one, so that runs only once for each configuration.
 */
export function copyConfig(config: Tree, merge: (into: Tree, from: Tree) => Tree): unknown {
  let copy = copiers.get(config);
  if (!copy) copiers.set(config, (copy = copier(merge({}, config), 2)));
  return copy();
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
