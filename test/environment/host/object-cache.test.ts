import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { ObjectCache } from "../../../src/environment/host/object-cache.ts";

function createCache(maxSize, tryClose = async () => true) {
  const closed = [];
  const closeObject = async (objectNumber) => (await tryClose(objectNumber)) && closed.push(objectNumber) > 0;
  const cache = new ObjectCache({ maxSize, closeObject, waitUntil: () => undefined, sleep: () => yieldToEventLoop() });
  return { cache, closed };
}

async function acquireAll(cache, objectNumbers) {
  for (const objectNumber of objectNumbers) await cache.acquire(objectNumber);
}

test("at its capacity it closes the least recently used object that is not in use", async () => {
  const { cache, closed } = createCache(3, async (objectNumber) => objectNumber !== 2);
  await acquireAll(cache, [1, 2, 3, 1]);
  expect(closed).toEqual([]);
  await cache.acquire(4);
  expect([closed, cache.size]).toEqual([[3], 3]);
});

test("a request to an object that is closing waits until it has closed", async () => {
  const closing = Promise.withResolvers();
  const { cache } = createCache(10, () => closing.promise);
  await cache.acquire(1);
  const eviction = cache.evict(Infinity);
  const onAcquired = vi.fn();
  const request = cache.acquire(1).then(onAcquired);
  await yieldToEventLoop();
  expect(onAcquired).not.toHaveBeenCalled();
  closing.resolve(true);
  await Promise.all([eviction, request]);
  expect(cache.size).toBe(1);
});

test("a pinned object stays open until its request has settled", async () => {
  const { cache, closed } = createCache(10);
  const request = Promise.withResolvers();
  await cache.acquire(1);
  cache.pin(1, request.promise);
  await cache.evict(Infinity);
  expect(closed).toEqual([]);
  request.reject(new Error("cancelled"));
  await yieldToEventLoop();
  await cache.evict(Infinity);
  expect(closed).toEqual([1]);
});

test("concurrent requests never exceed the capacity", async () => {
  const { cache } = createCache(4, () => yieldToEventLoop(true));
  const acquireAndCount = (objectNumber) => cache.acquire(objectNumber).then(() => cache.size);
  expect(Math.max(...(await Promise.all(Array.from({ length: 50 }, (_, index) => acquireAndCount(index)))))).toBe(4);
});

test("low memory reduces the capacity to a minimum, and it recovers afterwards", async () => {
  const { cache, closed } = createCache(Infinity);
  await acquireAll(cache, Array(110).keys());
  cache.reportMemory(false);
  await cache.evict(0);
  expect(closed).toEqual([]);

  for (let count = 0; count < 30; count += 1) cache.reportMemory(true);
  await cache.evict(0);
  expect(closed).toEqual([...Array(110 - 32).keys()]);

  for (let count = 0; count < 30; count += 1) cache.reportMemory(false);
  await acquireAll(cache, Array(110).keys());
  expect(cache.size).toBe(110);
});

test("eviction of idle objects ends although one stays in use", async () => {
  const { cache, closed } = createCache(10, async (objectNumber) => objectNumber !== 1);
  await acquireAll(cache, [1, 2]);
  await cache.evict(Infinity);
  expect([closed, cache.size]).toEqual([[2], 1]);
});
