import { expect, test } from "vitest";
import { findSimilarName, suggestName } from "../../src/protocol/suggest.ts";

const names = ["headers", "where", "type", "title", "Read", "added", "createdAt", "closedWorld", "expected_changes"];

test.each([
  ["titel", "title"],
  ["Raed", "Read"],
  ["closed_world", "closedWorld"],
  ["header", "headers"],
  ["add", "added"],
  ["created", "createdAt"],
  ["changes", "expected_changes"],
])("%s resembles %s", (name, expected) => {
  expect(suggestName(name, names)).toBe(`; did you mean "${expected}"?`);
});

test.each(["effort", "text", "id", "", "x".repeat(100_000)])("no name is suggested for unrelated input %#", (name) => {
  expect(suggestName(name, names)).toBe("");
});

test("a typo is preferred to a prefix", () => {
  expect(findSimilarName("chanels", ["chan", "channels"])).toBe("channels");
});
