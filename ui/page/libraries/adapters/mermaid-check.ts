// The reader draws with this build during a check. It has only the common kinds of diagram, and is
// one classic script, which loads in a fraction of the modules' time.
import mermaid from "mermaid";
import { bridge } from "./bridge";
import { keepLabelsWhole } from "./mermaid-labels";

/** The address is absolute, since the report may have a `<base>`. */
const WHOLE = new URL("/.vitrine/builtin/mermaid.js", location.href).href;

keepLabelsWhole(mermaid);
// The stage also parses the diagrams that nothing has drawn, which may be of any kind.
bridge?.stage?.diagrams.loaded({
  parse: async (source) => (await import(WHOLE)).default.parse(source),
});
// A global would be in the way of a report's own scripts.
Object.assign(document.currentScript!, { mermaid });
