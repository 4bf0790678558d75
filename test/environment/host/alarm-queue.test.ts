import { afterEach, expect, test, vi } from "vitest";
import { AlarmQueue } from "../../../src/environment/host/alarm-queue.ts";

afterEach(() => vi.useRealTimers());

async function listDueAlarms(queue) {
  const objectNumbers = [];
  await queue.runDue(async (objectNumber) => void objectNumbers.push(objectNumber));
  return objectNumbers;
}

test("stored alarms are restored after a failed attempt, once, and do not replace newer ones", async () => {
  const queue = new AlarmQueue();
  await expect(queue.restore(() => Promise.reject(new Error("D1 is unavailable")))).rejects.toThrow("D1");
  queue.set(2, Date.now() + 60_000);
  const readDueTimes = async () => [1, 2].map((objectNumber) => [objectNumber, 0]);
  await queue.restore(readDueTimes);
  expect(await listDueAlarms(queue)).toEqual([1]);
  await queue.restore(readDueTimes);
  expect(await listDueAlarms(queue)).toEqual([]);
});

test("an alarm that fails is repeated later, and does not stop the others", async () => {
  vi.useFakeTimers();
  using logError = vi.spyOn(console, "error").mockReturnValue();
  const queue = new AlarmQueue();
  for (const objectNumber of [1, 2]) queue.set(objectNumber, 0);
  const runAlarm = vi.fn().mockRejectedValueOnce(new Error("D1 is unavailable")).mockResolvedValue();
  await queue.runDue(runAlarm);
  expect(runAlarm.mock.calls).toEqual([[1], [2]]);
  expect(logError).toHaveBeenCalledOnce();
  vi.advanceTimersByTime(2000);
  expect(await listDueAlarms(queue)).toEqual([1]);
});
