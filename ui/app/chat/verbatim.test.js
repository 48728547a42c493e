import { expect, test } from "vitest";
import { htmlOf, renderBlocks } from "./markdown.ts";

const render = (text) => renderBlocks(text).map(htmlOf).join("");

test.each([
  "3~5 days and 10~14 days, from ~/notes to ~/backup",
  "$HOME/$USER costs $10-$20",
  String.raw`$a*b*c$, \(x_1\) and \[ \{y\} = 2 \]`,
  "$$\ny\n=\na\n- b\n$$",
])("%j is shown as it was written", (text) => expect(render(text)).toContain(text));

test("markup between prices, and an escaped bracket, keep their meaning", () => {
  expect(render(String.raw`$5 or **$6**, see \[1\]`)).toContain(
    "$5 or <strong>$6</strong>, see [1]",
  );
});

test.each([
  ["`a | b`", "<code>a | b</code>"],
  ["$P(A|B)$", "$P(A|B)$"],
  ["$4", "$4"],
])("a cell with %s leaves the next cell in place", (cell, shown) => {
  expect(render(`| A | B |\n|-|-|\n| ${cell} | $$ |`)).toContain(`<td>${shown}</td>\n<td>$$</td>`);
});
