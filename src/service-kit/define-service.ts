import { JobQueue } from "./jobs.ts";
import type { Service, ServiceDefinition } from "./service.ts";

/** Completes a service's definition with its job queue and the queue's table. */
export function defineService({ jobs, ...definition }: ServiceDefinition): Service {
  if (!jobs) return definition;
  const jobQueue = new JobQueue(definition.name, jobs);
  return { ...definition, tables: [...definition.tables, jobQueue.table], jobQueue };
}
