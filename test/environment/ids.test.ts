import { expect, test } from "vitest";
import { SeededIds } from "../../src/environment/requests/ids.ts";

// Keys differ as an environment's do: in a short seed at the start, and in a count at the end.
const keys = Array.from({ length: 100_000 }, (_, index) => `${index % 100}/digest/${Math.floor(index / 100)}`);

test("a key gives the same values again", () => {
  const draw = (ids) => [ids.uuid(), ids.digits(11), ids.string("abc", 20), ids.fraction()];
  expect(draw(new SeededIds("key"))).toEqual(draw(new SeededIds("key")));
});

test("keys that are alike give distinct ids", () => {
  expect(new Set(keys.map((key) => new SeededIds(key).uuid())).size).toBe(keys.length);
});

test("the first values of neighbouring keys are even and independent, as a fault's probability needs", () => {
  const tenths = keys.map((_, count) => Math.floor(new SeededIds(`1/fault/0/${count}`).fraction() * 10));
  const pairs = Array(100).fill(0);
  for (let at = 0; at < tenths.length; at += 2) pairs[tenths[at] * 10 + tenths[at + 1]] += 1;
  const chiSquared = pairs.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
  // With 99 degrees of freedom, chance passes this once in a thousand.
  expect(chiSquared).toBeLessThan(149);
});
