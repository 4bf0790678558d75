import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError } from "./api.ts";

export interface Resource<Data> {
  /** The latest result. It is kept during a reload, so that the page does not flicker. */
  data?: Data;
  error?: Error;
  reload(): void;
}

/**
 * Loads data, and reloads it when `inputs` change. While `pollMs` returns a delay, it also reloads that long after each
 * response, so that calls never overlap. `load` is given its previous result, to fetch only what is new.
 */
export function useResource<Data>(
  load: (previous: Data | undefined) => Promise<Data>,
  inputs: unknown[],
  pollMs?: (data: Data) => number | false,
): Resource<Data> {
  const [state, setState] = useState<{ data?: Data; error?: Error }>({});
  const [reloads, setReloads] = useState(0);
  const latest = useRef<Data | undefined>(undefined);
  const requestedInputs = useMemo(() => inputs, inputs);
  const loadedInputs = useRef(requestedInputs);

  useEffect(() => {
    const ended = new AbortController();
    const follow = async (): Promise<void> => {
      while (!ended.signal.aborted) {
        const outcome: typeof state = await load(latest.current).then(
          (data) => ({ data }),
          (error: Error) => ({ data: isPermanentError(error) ? undefined : latest.current, error }),
        );
        if (ended.signal.aborted) return;
        latest.current = outcome.data;
        if (!outcome.error) loadedInputs.current = requestedInputs;
        // After a failure, do not show data that was loaded for other inputs, such as another filter's rows.
        setState(loadedInputs.current === requestedInputs ? outcome : { error: outcome.error });
        const delay = outcome.data !== undefined && pollMs?.(outcome.data);
        if (!delay) return;
        await waitForNextPoll(delay, ended.signal);
      }
    };
    void follow();
    return () => ended.abort();
  }, [requestedInputs, reloads]);

  return { ...state, reload: () => setReloads((count) => count + 1) };
}

/** A 4xx response would be repeated, whereas an unavailable server may recover. */
function isPermanentError(error: Error): boolean {
  return error instanceof ApiError && error.status < 500 && error.status !== 429;
}

/** Waits for the delay, and then until the tab is visible. */
async function waitForNextPoll(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));
}

/** Returns `value` once it has been unchanged for `ms` milliseconds. */
export function useDebouncedValue<Value>(value: Value, ms: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Returns the current time, and renders again every `everyMs` milliseconds. */
export function useNow(everyMs: number): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}
