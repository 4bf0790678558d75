import { expect, test } from "vitest";
import { DirectoryLock } from "../../src/server/directory-lock.ts";
import { createTempDirectory } from "../support/command.ts";

test("a lock excludes a second one in the same process until it is released", () => {
  const directory = createTempDirectory();
  const [first, second] = [new DirectoryLock(directory, "run"), new DirectoryLock(directory, "run")];
  expect(first.tryAcquire({ name: "first" })).toBe(true);
  expect(second.tryAcquire({ name: "second" })).toBe(false);
  second.release();
  expect(second.findOwner()).toEqual({ name: "first" });
  first.release();
  expect(second.findOwner()).toBeUndefined();
  expect(second.tryAcquire({ name: "second" })).toBe(true);
  second.release();
});
