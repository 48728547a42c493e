// Mermaid loads each kind of diagram on demand, which the stage cannot see for itself.
import mermaid from "mermaid";
import { held } from "./stage";

const { render, run } = mermaid;
// `then` makes a second promise, so that a failure nobody catches is still reported.
mermaid.render = (...values) => held(render(...values)).then();
mermaid.run = (...values) => held(run(...values)).then();

export default mermaid;
