import type { Catalogue } from "../../catalogue/catalogue.ts";
import { commit } from "../../catalogue/database.ts";
import type { FileReference } from "../../catalogue/files.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import { exportChunk, type LogChunk } from "../change-log/inherited-changes.ts";
import type { LogRow } from "../requests/request-log.ts";
import type { Run } from "../runs/run-records.ts";
import { recordRun } from "../runs/runs.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { listCheckpoints, type StoredCheckpoint } from "./checkpoints.ts";
import { createInstanceIdentity, type EnvironmentInstance, toEnvironmentInfo } from "./instance.ts";
import { EnvironmentGoneError, type LoadedTemplate } from "./object-state.ts";

/** An environment as its forks receive it. */
export interface ForkSource {
  templates: LoadedTemplate[];
  instance: EnvironmentInstance;
  /** The whole change log. */
  chunks: LogChunk[];
  requests: LogRow[];
  runs: Run[];
  checkpoints: StoredCheckpoint[];
  uploads: FileReference[];
}

export type Fork = ResponseOf<"forkEnv">["environments"][number];

/** Exports the environment as it is when the last chunk has been read. It yields between chunks. */
export async function exportForkSource(storage: EnvironmentStorage, environmentId: string): Promise<ForkSource> {
  const { changeLog, database, state } = storage;
  const { truncationCount } = changeLog;
  const chunks: LogChunk[] = [];
  for (let position = 0; position < changeLog.position;) {
    const { chunk, entryCount } = exportChunk(database, changeLog, position);
    chunks.push(chunk);
    position += entryCount;
    if (position < changeLog.position) await scheduler.wait(0);
    state.getLiveInstance(environmentId);
    if (changeLog.truncationCount !== truncationCount) return exportForkSource(storage, environmentId);
  }
  const instance = state.getLiveInstance(environmentId);
  const runs = instance.runCount > 0 ? storage.runs.listByEnvironment(environmentId) : [];
  return {
    templates: storage.identity.templates,
    instance: structuredClone(instance),
    chunks,
    requests: storage.requestLog.exportRows(),
    // The latest run may have been evaluated midway, and still be the one that the forks continue.
    runs: runs.filter((run) => run.summary.status === "running" || run === runs.at(-1)),
    checkpoints: listCheckpoints(storage, instance),
    uploads: instance.hasFileReferences ? storage.files.uploads.list() : [],
  };
}

/** Creates a copy of another environment in an idle object. */
export function createFork(storage: EnvironmentStorage, source: ForkSource, ttlSeconds: number): Fork {
  const identity = createInstanceIdentity(storage, ttlSeconds, source.instance.clock);
  const instance = {
    ...source.instance,
    ...identity,
    parentId: source.instance.id,
    inheritedChunkCount: source.chunks.length,
  };
  storage.inheritedChanges.store(source.chunks);
  for (const checkpoint of source.checkpoints) storage.checkpoints.put(checkpoint.checkpointId, checkpoint);
  for (const file of source.uploads) storage.files.uploads.put(file.sha256, file);
  const runs = source.runs.map(({ summary, ...start }) => ({
    runId: recordRun(storage, instance, start, summary).summary.runId,
    parentRunId: summary.runId,
  }));
  if (source.requests.length > 0) storage.requestLog.replace(source.requests);
  storage.state.setInstance(instance);
  return { ...toEnvironmentInfo(storage.identity, instance), runs };
}

/** Applies the parent's changes to a fork's tables, if that has not been done. It yields between chunks. */
export async function replayInheritedChanges(storage: EnvironmentStorage): Promise<void> {
  const { state, database } = storage;
  const replayNextChunk = (): void => {
    if (!state.instance?.inheritedChunkCount) return;
    storage.inheritedChanges.replayNextChunk();
    state.instance.inheritedChunkCount -= 1;
    storage.jobs.invalidateCache();
  };
  while (state.instance?.inheritedChunkCount) {
    await database.retryAfterLoading(() => storage.update(replayNextChunk));
    if (state.instance?.inheritedChunkCount) await scheduler.wait(0);
  }
}

/** Gives a fork its own references to its parent's uploads. Throws if the parent has released them meanwhile. */
export async function copyFileReferences(
  { database, files }: Catalogue,
  { uploads, instance: parent }: ForkSource,
  forkId: string,
): Promise<void> {
  const hashes = uploads.map(({ sha256 }) => sha256);
  if (hashes.length === 0) return;
  await commit(database, [files.buildCopyStatement(`environment:${parent.id}`, `environment:${forkId}`, hashes)]);
  if ((await files.listByOwner(`environment:${forkId}`)).size < hashes.length)
    throw new EnvironmentGoneError(parent.id);
}
