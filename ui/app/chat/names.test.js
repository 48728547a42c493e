import { expect, test } from "vitest";
import { callTitle } from "./names";

test.each([
  ["artifact", "action: create\ntitle: Tides", "Make a page"],
  ["vitrine_artifact", "id: a\naction: update", "Revise a page"],
  ["mcp__vitrine__inspect_artifact", "action: list", "Look at a page"],
  ["artifact (vitrine MCP Server)", "", "Work on a page"],
  ["artifact", "action: constructor", "Work on a page"],
  ["other_artifact", "action: create", "other_artifact"],
  ["rm vitrine_artifact", "", "rm vitrine_artifact"],
])("a call of %j with %j reads %j", (title, input, words) => {
  expect(callTitle({ title, input })).toBe(words);
});
