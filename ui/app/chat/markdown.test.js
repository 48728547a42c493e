import { expect, test } from "vitest";
import { htmlOf, renderBlocks } from "./markdown.ts";

const render = (text) => renderBlocks(text).map(htmlOf).join("");

test.each([
  "<script>alert(1)</script>",
  "a <img src=x onerror=alert(1)> b",
  "```<script>\n<script>\n```",
  "    <script>",
  "![<img src=x>](https://example.com/a.png)",
  "| <img src=x> |\n|-|\n| <script> |",
])("markup stays text in %j", (text) => {
  expect(render(text)).not.toMatch(/<(script|img)/);
  expect(render(text)).toMatch(/&lt;(script|img)/);
});

test.each([
  "javascript:alert(1)",
  "file:///etc/hosts",
  "data:image/png;base64,AA",
  "/chat.html",
  "//example.com",
])("%s is not a link", (url) =>
  expect(render(`[a](${url}) ![b](${url})`)).not.toMatch(/href="(?!https?:)|<img/),
);

test("an image is a link, and links do not nest", () => {
  expect(render("![chart](https://example.com/a.png)")).toMatch(/<a href="https:[^>]+>chart<\/a>/);
  expect(
    render("[![badge](https://example.com/a.png)](https://example.org)").match(/<a /g),
  ).toHaveLength(1);
});

test("a link's tooltip is its address, whatever its title says", () => {
  expect(render('[a](https://example.com "https://example.org")')).not.toContain("example.org");
});

test("addresses become links and file names do not", () => {
  expect(render("See https://example.com")).toContain('href="https://example.com"');
  expect(render("See README.md and main.rs")).not.toContain("<a");
});

test("a task gets a box, and other brackets stay as they are", () => {
  const html = render("- [x] Dig\n- [ ] **Sow**\n- \\[x] Reap\n\n[x] Rest");
  expect(html.match(/aria-label="[^"]+"/g)).toEqual(['aria-label="Done"', 'aria-label="To do"']);
  expect(
    html
      .replace(/<\/li>/g, "\n")
      .replace(/<[^>]+>/g, "")
      .match(/.+/g),
  ).toEqual(["Dig", "Sow", "[x] Reap", "[x] Rest"]);
});

test("long code keeps its text, whatever its parts", () => {
  const code = Array.from({ length: 100 }, (_, line) => (line % 3 ? `line ${line}` : "")).join(
    "\n",
  );
  const [{ parts }] = renderBlocks(`~~~\n${code}\n~~~`);
  expect(parts).toHaveLength(3);
  expect(parts.join("").replace(/<\/?span>/g, "")).toBe(code);
});
