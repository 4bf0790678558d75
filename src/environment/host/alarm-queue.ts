const RETRY_DELAY_MS = 2000;

/**
 * The alarms of the embedded server's objects, run one at a time. workerd's own scheduler opens every object whose
 * alarm is due at once, which after a long stop is more than the process may have open.
 */
export class AlarmQueue {
  /** By object number. */
  readonly #times = new Map<number, number>();
  #isRestored = false;

  set(objectNumber: number, time: number): void {
    this.#times.set(objectNumber, time);
  }

  /** Adds the alarms of the previous process, unless an earlier call succeeded. */
  async restore(readDueTimes: () => Promise<Iterable<[objectNumber: number, time: number]>>): Promise<void> {
    if (this.#isRestored) return;
    for (const [objectNumber, time] of await readDueTimes()) this.#times.getOrInsert(objectNumber, time);
    this.#isRestored = true;
  }

  /** Calls `runAlarm` for each alarm that is due. One that fails is logged and set again. */
  async runDue(runAlarm: (objectNumber: number) => Promise<void>): Promise<void> {
    const now = Date.now();
    for (const [objectNumber, time] of this.#times) {
      if (time > now) continue;
      this.#times.delete(objectNumber);
      await runAlarm(objectNumber).catch((error) => {
        console.error(error);
        this.set(objectNumber, Date.now() + RETRY_DELAY_MS);
      });
    }
  }
}
