import { expect, test } from "vitest";
import { pagesByLastRow, retryableRow, rowsOf, withMessage, withPiece } from "./transcript.ts";

const transcript = (...bodies) =>
  bodies.map((body, position) => ({ id: `m${position}`, position, body }));
const person = (text, queued = false) => ({ type: "person", text, queued });
const row = (artifact, version) => ({ type: "artifact", artifact, version });
const page = (artifact, version, place = null) => ({ artifact, version, place });
const failure = { type: "notice", failure: true, retry: true };

test("messages take their place by position, and replace their older selves", () => {
  const [a, b, c] = transcript(person("a"), person("b"), person("c"));
  const revised = { ...b, body: person("revised") };
  expect([c, a, b, revised].reduce(withMessage, [])).toEqual([a, revised, c]);
});

test("queued messages have not happened yet, and an inline page always has a row", () => {
  const messages = transcript(person("a"), person("b", true), row("x", 1));
  const pages = [page("x", 1, "inline"), page("y", 3, "inline"), page("z", 1, "window")];
  expect(rowsOf(messages, pages).map(({ id }) => id)).toEqual(["m0", "m2", "y"]);
});

test("only the last row of each page follows it, once the page is known to be that far", () => {
  const rows = transcript(row("x", 1), row("y", 1), row("x", 2), row("deleted", 1));
  const byLastRow = (...pages) => [...pagesByLastRow(rows, pages).keys()].sort();
  expect(byLastRow(page("x", 2), page("y", 5))).toEqual(["m1", "m2"]);
  expect(byLastRow(page("x", 1))).toEqual(["m0"]);
});

test("only a failure that nothing has followed can be tried again", () => {
  expect(retryableRow(transcript(person("a"), person("b"), failure))).toBe("m2");
  expect(retryableRow(transcript(person("a"), failure, failure, row("x", 1)))).toBe("m2");
  expect(retryableRow(transcript(person("a"), failure, person("b")))).toBeNull();
  expect(retryableRow(transcript(person("a"), failure, { type: "agent" }))).toBeNull();
});

test.each([
  ["follows it", 3, "🌊 out", "Ebb🌊 out"],
  ["overlaps it", 1, "bb tide", "Ebb tide"],
  ["is in it already", 0, "Eb", "Ebb"],
  ["would leave a gap", 4, "tide", null],
])("a text with a piece that %s", (_, at, piece, expected) => {
  expect(withPiece("Ebb", at, piece)).toBe(expected);
});
