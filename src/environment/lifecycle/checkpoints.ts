import { CONFIGURED } from "../../catalogue/bindings.ts";
import type { Checkpoint } from "../../protocol/environments.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { resetFaultCounters } from "../requests/faults.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { captureRestorePoint, type EnvironmentInstance, type RestorePoint } from "./instance.ts";
import { appendRange } from "./ranges.ts";

export type StoredCheckpoint = Checkpoint & RestorePoint;

export function createCheckpoint(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  name: string | null,
): Checkpoint {
  if (instance.checkpointCount >= LIMITS.checkpointsPerEnvironment) {
    throw new HttpError(429, `an environment holds at most ${LIMITS.checkpointsPerEnvironment} checkpoints`);
  }
  instance.checkpointCount += 1;
  const checkpointId = `checkpoint_${String(instance.checkpointCount).padStart(5, "0")}`;
  const checkpoint = { checkpointId, name, createdAt: new Date().toISOString() };
  saveCheckpoint(storage, instance, checkpoint);
  return checkpoint;
}

export function listCheckpoints(storage: EnvironmentStorage, instance: EnvironmentInstance): StoredCheckpoint[] {
  return instance.checkpointCount > 0 ? storage.checkpoints.list() : [];
}

/** Restores a checkpoint or, without `checkpointId`, the start. Runs and the other checkpoints stay valid. */
export function resetInstance(storage: EnvironmentStorage, instance: EnvironmentInstance, checkpointId?: string): void {
  const checkpoint = checkpointId === undefined ? undefined : storage.checkpoints.get(checkpointId);
  if (checkpointId !== undefined && !checkpoint) throw new HttpError(404, `checkpoint not found: "${checkpointId}"`);
  restoreInstance(storage, instance, checkpoint ?? instance.start);

  // Moving the target to the current position makes the next reset cost only what changes from now on.
  if (checkpoint) saveCheckpoint(storage, instance, checkpoint);
  else instance.start = captureRestorePoint(storage, instance);
}

export function restoreInstance(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  target: RestorePoint,
): void {
  if (Math.max(instance.lastReferencedPosition, instance.start.logPosition) > target.logPosition) {
    const remainingBytes = CONFIGURED.maxDataBytes - instance.revertedBytes;
    instance.revertedBytes += storage.changeLog.revertTo(target.logPosition, remainingBytes)?.byteCount ?? 0;
  } else {
    storage.changeLog.truncate(target.logPosition);
    instance.writtenBytes = target.writtenBytes;
    instance.revertedBytes = target.revertedBytes;
  }
  storage.jobs.invalidateCache();
  instance.undonePositions = appendRange(target.undonePositions, target.logPosition, storage.changeLog.position);
  instance.undoneRequests = appendRange(target.undoneRequests, target.requestSequence, storage.requestLog.lastSequence);
  instance.revision += 1;
  instance.clock = target.clock;
  instance.scriptState = target.scriptState;
  instance.deliveredSequences = target.deliveredSequences;
  storage.events.clear(instance);
  storage.questions.cancelAll();
  instance.writeCount = target.writeCount;
  instance.faults = resetFaultCounters(instance.faults);
}

function saveCheckpoint(storage: EnvironmentStorage, instance: EnvironmentInstance, checkpoint: Checkpoint): void {
  const restorePoint = captureRestorePoint(storage, instance);
  storage.checkpoints.put(checkpoint.checkpointId, { ...checkpoint, ...restorePoint });
  instance.lastReferencedPosition = restorePoint.logPosition;
}
