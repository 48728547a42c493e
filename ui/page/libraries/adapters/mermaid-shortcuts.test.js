import { expect, test } from "vitest";
import { copyConfig, plainLabel } from "./mermaid-shortcuts.ts";

test("a copy of the configuration can be changed without changing it or another copy", () => {
  const config = { look: "classic", secure: ["secure"], xyChart: { xAxis: { padding: 5 } } };
  const before = structuredClone(config);
  const [changed, other] = [copyConfig(config), copyConfig(config)];
  changed.xyChart.xAxis.padding = 9;
  changed.secure = [];
  expect({ ...changed }).toEqual({ ...before, secure: [], xyChart: { xAxis: { padding: 9 } } });
  expect([config, { ...other }]).toEqual([before, before]);
});

test.each([
  ["a -> b & c", "a -> b & c"],
  ["<p>One<br/>two</p>", "<p>One<br>two</p>"],
  ["<p>a & b</p>", undefined],
  ["<p>One</p><p>two</p>", undefined],
  ["<p>Unclosed", undefined],
  ["<br onclick=go()>", undefined],
  ["<p><img src=x></p>", undefined],
  ["<<br>b>", undefined],
])("the label %s needs no sanitizer if it gives %s", (label, plain) => {
  expect(plainLabel(label)).toBe(plain);
});
