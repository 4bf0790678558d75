import { AgentError } from "../errors.ts";
import type { ModelObject, Options } from "../options.ts";
import { type Environment, findApiKey, PROVIDER_NAMES, PROVIDERS, type ProviderName, SIZES } from "./providers.ts";
import { convertToVersion4, type ModelApi } from "./versions.ts";

export interface Model {
  id: string;
  /** One of our providers' names, or the name that a model object gives itself. */
  provider: string;
  contextWindow: number;
  api: ModelApi;
  /** Whether the caller gave it as an object. */
  isModelObject?: boolean;
}

const DEFAULT_CONTEXT_WINDOW = 128_000;

/**
 * Finds the model that `choice` names. `current` is the model that it replaces or works for: its provider is kept,
 * and it stands in for a size where the provider has no table of sizes.
 */
export async function resolveModel(
  choice: string | ModelObject | undefined,
  options: Options,
  current?: Model,
): Promise<Model> {
  if (typeof choice === "object") return wrapModelObject(choice, options);
  if (current && (choice === undefined || choice === "inherit")) return current;

  const env = options.env ?? process.env;
  const size = (SIZES as readonly string[]).indexOf(choice ?? "sonnet");
  const known = options.provider ?? PROVIDER_NAMES.find((name) => name === current?.provider);
  if (current && size >= 0 && !(known && PROVIDERS[known].sizes)) return current;

  const name = known ?? inferProvider(size < 0 ? choice : undefined, options, env);
  const provider = PROVIDERS[name];
  const id = size < 0 ? choice : provider.sizes?.[size];
  const baseURL = options.baseUrl ?? provider.baseUrl(env);
  const apiKey = options.apiKey?.trim() || findApiKey(env, name);
  if (!id) throw new AgentError("configuration", `The provider ${name} has no default models: pass a model's id`);
  if (!baseURL) throw new AgentError("configuration", `The provider ${name} needs the baseUrl option`);
  if (!apiKey && !provider.keyOptional) {
    throw new AgentError("configuration", `No API key for ${name}: set ${provider.keys.join(" or ")}, or pass apiKey`);
  }
  // The error that fetch would give quotes the key.
  if (apiKey && /[^ -~]/.test(apiKey))
    throw new AgentError(
      "configuration",
      `The API key for ${name} has a line break or another character that no key has`,
    );
  const api = await provider.load(id, { baseURL, apiKey, headers: options.headers }, env);
  return { id, provider: name, contextWindow: options.contextWindow ?? provider.contextWindow, api };
}

/** The vendor that an id such as `claude-…` names. */
export function getImpliedProvider(id: string | undefined): ProviderName | undefined {
  return PROVIDER_NAMES.find((name) => PROVIDERS[name].implied?.test(id ?? ""));
}

function inferProvider(id: string | undefined, options: Options, env: Environment): ProviderName {
  const implied = getImpliedProvider(id);
  if (implied) return implied;
  if (id && options.baseUrl) return "openai-compatible";
  // An explicit `apiKey` or `baseUrl` must not be paired with a provider inferred from the environment.
  if (options.apiKey || options.baseUrl) {
    if (!id) return "anthropic";
    throw new AgentError("configuration", `Pass provider: the model "${id}" does not show whose apiKey this is`);
  }
  return PROVIDER_NAMES.find((name) => findApiKey(env, name)) ?? "anthropic";
}

async function wrapModelObject(model: ModelObject, options: Options): Promise<Model> {
  const contextWindow = options.contextWindow ?? DEFAULT_CONTEXT_WINDOW;
  return {
    id: model.modelId,
    provider: model.provider,
    contextWindow,
    api: await convertToVersion4(model),
    isModelObject: true,
  };
}
