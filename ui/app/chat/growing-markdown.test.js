import fc from "fast-check";
import { expect, test } from "vitest";
import { GrowingMarkdown } from "./growing-markdown.ts";
import { htmlOf, renderBlocks } from "./markdown.ts";

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const LINES = [
  ...["", "", "", "", " ", "Words", "more *words", "end* here  ", "# Title", "#tag", "===", "---"],
  ...["- a", "- b", "- [x] c", "-", "* d", " - e", "  - f", "  under", "    deep", "\tdeep"],
  ...["1. one", "2. two", "10) ten", "   under", "- - -", "- # Title", "- ```", "  ```"],
  ...["> said", ">", "> - a", "```", "```js", "~~~", "````", " ```", "$$", "- $$", "x$$", "\\["],
  ...["\\]", "a | b", "-|-", "| a | b |", "|--|:-:|", "| `a|b` | c |", "| 1 |", "|-|"],
  ...["[one] and [b][two]", "- [one]", "| [two] | b |", "[one]: https://example.com/1", "[two]:"],
  ...["https://example.com/2", '"A title', 'ends"', "- [one]: https://example.com/3", "🌊"],
  "| a | b |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 6 |",
  "- a\n- b\n- c\n- d",
  "1. a\n\n2. b\n\n3. c\n\n4. d",
  `\`\`\`\n${times(119, (line) => (line % 8 ? `c${line}` : ""))}`,
];

const anyText = fc
  .array(fc.tuple(fc.constantFrom(...LINES), fc.constantFrom("\n", "\n", "\r\n", "\r")), {
    maxLength: 25,
    size: "max",
  })
  .map((lines) => lines.map(([line, end]) => `${line}\n`.replaceAll("\n", end)).join(""));

/** Gives a function that takes the text so far, and gives the HTML that its changes add up to. */
function follower() {
  const [markdown, shown] = [new GrowingMarkdown(), []];
  return (text) => {
    const { from, before, after } = markdown.update(text);
    expect(shown.splice(from, Infinity, ...after)).toEqual(before);
    return shown.map(htmlOf);
  };
}

const whole = (text) => renderBlocks(text).map(htmlOf);

test("a text renders the same in pieces as it does whole, after every piece", () => {
  const anySteps = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
  fc.assert(
    fc.property(anyText, anySteps, (text, steps) => {
      const show = follower();
      for (let turn = 0, end = 0; end < text.length; turn++) {
        const start = text.slice(0, (end += steps[turn % steps.length]));
        expect(show(start)).toEqual(whole(start));
      }
    }),
    { numRuns: 100 },
  );
}, 60_000);

test("a text that is replaced leaves nothing of the old one", () => {
  fc.assert(
    fc.property(anyText, anyText, (old, text) => {
      const show = follower();
      show(old);
      expect(show(text)).toEqual(whole(text));
    }),
  );
}, 60_000);

test("a late definition makes a link of earlier words", () => {
  const show = follower();
  const start = "See [the map].\n\nMore.\n\nMore.\n\n";
  expect(show(start)[0]).toBe("<p>See [the map].</p>");
  expect(show(`${start}[the map]: https://example.com`)[0]).toContain('href="https://example.com"');
});

test("a piece changes only the last blocks of a long text", () => {
  const markdown = new GrowingMarkdown();
  const start = times(100, (index) => `Paragraph ${index}\n`);
  markdown.update(start);
  const { from, after } = markdown.update(`${start}\nEnd`);
  expect([from, after.map(htmlOf)]).toEqual([99, ["<p>Paragraph 99</p>", "<p>End</p>"]]);
});
