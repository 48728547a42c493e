import { expect, test } from "vitest";
import { formatEnvironment, parseEnvironment } from "./environment";

test("every value comes back as it was", () => {
  const env = { A: "x=y", B: "", C: " padded ", D: "two\nlines", E: '"q"', F: '{"a": "C:\\b"}' };
  expect(parseEnvironment(formatEnvironment(env))).toEqual(env);
});

test("lines pasted from a shell are understood", () => {
  expect(parseEnvironment('export KEY="a b"\n\nX = 1\n')).toEqual({ KEY: "a b", X: "1" });
});

test("a bad line is named", () => {
  expect(() => parseEnvironment("A=1\nnonsense")).toThrow("“nonsense”");
  expect(() => parseEnvironment('KEY="open')).toThrow("KEY");
});
