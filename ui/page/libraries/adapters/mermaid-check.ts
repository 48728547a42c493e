// The reader draws with this build during a check. It has only the common kinds of diagram, and is
// one classic script, which loads in a fraction of the modules' time.
import mermaid from "mermaid";
import { keepLabelsWhole } from "./mermaid-labels";

keepLabelsWhole(mermaid);
// A global would be in the way of a report's own scripts.
Object.assign(document.currentScript!, { mermaid });
