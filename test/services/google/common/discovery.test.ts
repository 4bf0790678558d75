import { describe, expect, test } from "vitest";
import { createResponseValidator } from "../../../support/discovery.ts";
import { hasShared } from "../../../support/shared.ts";

describe.skipIf(!hasShared)("the discovery document validator", () => {
  test.each([
    ["calendar", "events.get", { start: { date: "2026-01-31" } }, { start: { date: "31 January" } }],
    ["drive", "files.list", { files: [{ size: "5" }] }, { files: [{ size: 5 }] }],
    ["drive", "files.delete", "", {}],
    ["gmail", "users.messages.get", { payload: { parts: [{ partId: "0" }] } }, { payload: { parts: [{ id: "0" }] } }],
    ["sheets", "spreadsheets.values.get", { majorDimension: "ROWS", values: [[1, "a"]] }, { majorDimension: "ROW" }],
  ])("accepts a valid response of %s %s and rejects an invalid one", (apiName, methodName, valid, invalid) => {
    const validateResponse = createResponseValidator(apiName);
    validateResponse(methodName, valid);
    expect(() => validateResponse(methodName, invalid)).toThrow("Invalid response");
  });
});
