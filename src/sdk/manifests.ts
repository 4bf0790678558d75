import type { ServiceManifest } from "../protocol/manifest.ts";
import { AgentDiff } from "./client.ts";

const cache = new Map<string, Promise<ServiceManifest[]>>();

/** Reads a server's manifests, once for each `baseUrl`. A failed request is not cached. */
export function getManifests(baseUrl: string): Promise<ServiceManifest[]> {
  return cache.getOrInsertComputed(baseUrl, async () => {
    try {
      return (await new AgentDiff({ baseUrl, apiKey: "" }).listManifests()).services;
    } catch (error) {
      cache.delete(baseUrl);
      throw error;
    }
  });
}
