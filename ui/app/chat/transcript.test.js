import { expect, test } from "vitest";
import { failedRequest, newestArtifactRows, withMessage } from "./transcript.ts";

const transcript = (...bodies) =>
  bodies.map((body, position) => ({ id: `m${position}`, position, body }));
const person = (text) => ({ type: "person", text });
const row = (artifact) => ({ type: "artifact", artifact });
const failure = { type: "notice", failure: true };

test("messages take their place by position, and replace their older selves", () => {
  const [a, b, c] = transcript(person("a"), person("b"), person("c"));
  const revised = { ...b, body: person("revised") };
  expect([c, a, b, revised].reduce(withMessage, [])).toEqual([a, revised, c]);
});

test("only the last row of each artifact follows it", () => {
  expect(newestArtifactRows(transcript(row("x"), row("y"), row("x")))).toEqual(
    new Set(["m1", "m2"]),
  );
});

test("only a failure since the last request can be tried again", () => {
  expect(failedRequest(transcript(person("a"), person("b"), failure))).toEqual({
    notice: "m2",
    text: "b",
  });
  expect(failedRequest(transcript(person("a"), failure, person("b")))).toBeNull();
  expect(failedRequest(transcript(failure))).toBeNull();
});
