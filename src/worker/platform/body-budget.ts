import { CONFIGURED } from "../../catalogue/bindings.ts";

/** Smaller bodies are not counted. */
const MIN_COUNTED_BYTES = 256 * 1024;
/** A cancelled request never releases its reservation, and a stalled one must not block the others. */
const RESERVATION_TTL_MS = 20_000;
const POLL_INTERVAL_MS = 25;

const reservations = new Set<{ bytes: number; expiresAt: number }>();

/**
 * Runs `callback` once the JSON bodies being processed, and `bytes` more, fit in `MAX_MEGABYTES`. A parsed body
 * takes several times its size in memory, so a few large ones at once would exceed a hosted isolate's limit.
 */
export async function withBodyBudget<Result>(bytes: number, callback: () => Promise<Result>): Promise<Result> {
  if (bytes < MIN_COUNTED_BYTES) return callback();
  // Polls, because the runtime cancels a request that waits only for another request's promise.
  while (!hasCapacity(bytes)) await scheduler.wait(POLL_INTERVAL_MS);
  const reservation = { bytes, expiresAt: Date.now() + RESERVATION_TTL_MS };
  reservations.add(reservation);
  try {
    return await callback();
  } finally {
    reservations.delete(reservation);
  }
}

function hasCapacity(bytes: number): boolean {
  for (const reservation of reservations) if (reservation.expiresAt < Date.now()) reservations.delete(reservation);
  const reservedBytes = reservations.values().reduce((sum, reservation) => sum + reservation.bytes, 0);
  return reservedBytes === 0 || reservedBytes + bytes <= CONFIGURED.maxDataBytes;
}
