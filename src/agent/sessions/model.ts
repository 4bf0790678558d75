// A resumed session keeps its model, so that its history is not sent to another vendor by default.
import { AgentError } from "../errors.ts";
import { PROVIDER_NAMES } from "../model/providers.ts";
import { getImpliedProvider, type Model } from "../model/resolve.ts";
import type { Options } from "../options.ts";
import type { ModelEntry } from "./transcript.ts";

/** Fills the unset model options from the session. */
export function applyStoredModel(options: Options, stored: ModelEntry | undefined): Options {
  const { provider, model, baseUrl } = options;
  if (!stored || typeof model === "object") return options;
  if (stored.needs && !provider && !baseUrl) {
    const remedy = "pass it again, or name a provider to move the session there";
    throw new AgentError("configuration", `This session ran with a ${stored.needs}, which is not stored: ${remedy}`);
  }
  // A URL that is new to the session says nothing of the provider behind it.
  if (baseUrl && model && !provider && stored.needs !== "baseUrl") return options;
  const chosen = provider ?? (stored.needs ? undefined : getImpliedProvider(model)) ?? stored.provider;
  return { ...options, provider: chosen, model: model ?? (chosen === stored.provider ? stored.model : undefined) };
}

export function createModelEntry({ provider, id, isModelObject: adopted }: Model, { baseUrl }: Options): ModelEntry {
  if (adopted) return { type: "model", needs: "model object" };
  const name = PROVIDER_NAMES.find((candidate) => candidate === provider);
  return { type: "model", provider: name, model: id, needs: baseUrl ? "baseUrl" : undefined };
}
