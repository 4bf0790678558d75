import type { ServiceManifest } from "../protocol/manifest.ts";
import { type Access, formatSystemPrompt, formatTime } from "../protocol/system-prompt.ts";
import { getManifests } from "../sdk/manifests.ts";
import { playSteps } from "../sdk/steps.ts";
import type { InitEnvResponse } from "../sdk/types.ts";
import type { InternalTask } from "./types.ts";

/** Returns each replica's URL, with the manifest of its service. */
export async function getReplicas(environment: InitEnvResponse): Promise<(ServiceManifest & { url: string })[]> {
  const { environmentUrl } = environment;
  const manifests = await getManifests(environmentUrl.slice(0, environmentUrl.lastIndexOf("/api/env/")));
  return environment.services.flatMap(({ service, url }) =>
    manifests.filter(({ name }) => name === service).map((manifest) => ({ ...manifest, url })),
  );
}

type PromptInput = Pick<InternalTask, "environment" | "now" | "extraInstructions">;

/** @param protocolText Describes the format of the model's replies. */
export async function buildSystemPrompt(
  { environment, now, extraInstructions }: PromptInput,
  access: Access,
  protocolText?: string,
): Promise<string> {
  const replicas = await getReplicas(environment);
  return formatSystemPrompt(
    { replicas, now, askUserUrl: environment.askUserUrl, extraInstructions },
    access,
    protocolText,
  );
}

/** Formats the environment's current time, in the user's time zone if a service has one. */
export async function formatCurrentTime(environment: InitEnvResponse): Promise<string> {
  return formatTime(environment.clock ?? environment.createdAt, await getTimeZone(environment));
}

export async function getTimeZone(environment: InitEnvResponse): Promise<string> {
  const replica = (await getReplicas(environment)).find(({ timeZoneRequest }) => timeZoneRequest);
  if (!replica?.timeZoneRequest) return "UTC";
  const { path, field } = replica.timeZoneRequest;
  const [response] = await playSteps(environment, [{ service: replica.name, path, ok: null }]);
  // Falling back to UTC here would give the agent a wrong date.
  if (response && response.status >= 500) throw new Error(`the server responded ${response.status} to GET ${path}`);
  return (response?.body as Record<string, string> | undefined)?.[field] ?? "UTC";
}
