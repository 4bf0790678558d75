// Maps the sampling and reasoning options to each provider's, and reports those that are not sent.
import type { LanguageModelV4CallOptions, SharedV4ProviderOptions, SharedV4Warning } from "@ai-sdk/provider";
import type { MessageDraft, SDKNoticeMessage } from "../messages.ts";
import type { Options, Thinking } from "../options.ts";
import type { Model } from "./resolve.ts";

/** The providers that take a `thinking` budget. The others take only an effort level. */
const THINKING_PROVIDERS = /anthropic|bedrock|google|openrouter/;
/** Bedrock deducts the whole output limit from the account's token quota when a request starts. */
const MAX_BEDROCK_OUTPUT_TOKENS = 32_000;
/** For a model whose maximum the AI SDK does not list. */
const DEFAULT_BEDROCK_OUTPUT_TOKENS = 8192;

/** Each option, with the feature names that the AI SDK's warnings use for it. */
const OPTION_FEATURES = [
  ["temperature", /^temperature$/],
  ["maxOutputTokens", /^maxOutputTokens$/],
  ["effort", /^reasoning$|effort$/i],
  ["thinking", /thinking$|budgetTokens|reasoningConfig$/],
] as const;

interface ModelSettings {
  settings: Omit<LanguageModelV4CallOptions, "prompt">;
  /** Warnings for options that the provider package would drop silently. */
  warnings: SharedV4Warning[];
}

export async function buildModelSettings(model: Model, options: Options): Promise<ModelSettings> {
  const { provider } = model.api;
  const { temperature, effort } = options;
  const thinking = options.thinking ?? toThinking(options.maxThinkingTokens);
  const takesThinking = THINKING_PROVIDERS.test(provider);
  const isDisabledByEffort = !takesThinking && thinking?.type === "disabled" && !effort;
  const isThinkingIgnored = thinking && !takesThinking && !isDisabledByEffort;
  const defaultOutputTokens = provider.includes("bedrock")
    ? await getBedrockOutputLimit(model, thinking, options)
    : undefined;
  return {
    settings: {
      temperature,
      maxOutputTokens: options.maxOutputTokens ?? defaultOutputTokens,
      reasoning: isDisabledByEffort ? "none" : effort,
      // OpenRouter reports the upstream provider's finish reason only in its raw chunks.
      includeRawChunks: provider.includes("openrouter"),
      providerOptions: mergeByProvider(
        // A transcript must resume without items that the vendor stores and later deletes.
        { openai: { store: false } },
        thinking ? getThinkingOptions(thinking) : {},
        // OpenRouter's package ignores the `reasoning` call option. OpenAI's drops it silently for a model without reasoning.
        effort ? { openrouter: { reasoning: { effort } }, openai: { reasoningEffort: effort } } : {},
        options.providerOptions ?? {},
      ),
    },
    warnings:
      isThinkingIgnored || (thinking && effort && provider.includes("openrouter"))
        ? [{ type: "unsupported", feature: "thinking", details: "use only the effort option with this provider" }]
        : [],
  };
}

export function toWarningNotice({ id }: Model, warning: SharedV4Warning): MessageDraft<SDKNoticeMessage> {
  const notice = { type: "system", subtype: "notice" } as const;
  if (!("feature" in warning)) return { ...notice, message: `${id}: ${warning.message}`, model_warning: {} };
  const { feature, details, type } = warning;
  const summary = type === "unsupported" ? `${id} does not support ${feature}` : `${id} adjusts ${feature}`;
  const [option] = OPTION_FEATURES.find(([, pattern]) => type === "unsupported" && pattern.test(feature)) ?? [];
  return {
    ...notice,
    message: details ? `${summary}: ${details}` : summary,
    model_warning: { ignored_option: option },
  };
}

export function mergeByProvider(...layers: SharedV4ProviderOptions[]): SharedV4ProviderOptions {
  const merged: SharedV4ProviderOptions = {};
  for (const [name, values] of layers.flatMap(Object.entries)) merged[name] = { ...merged[name], ...values };
  return merged;
}

function toThinking(budgetTokens: number | undefined): Thinking | undefined {
  if (budgetTokens === undefined) return undefined;
  return budgetTokens === 0 ? { type: "disabled" } : { type: "enabled", budgetTokens };
}

function getThinkingOptions(thinking: Thinking): SharedV4ProviderOptions {
  const enabled = thinking.type !== "disabled";
  const budget = thinking.type === "enabled" ? thinking.budgetTokens : undefined;
  return {
    anthropic: { thinking },
    bedrock: { reasoningConfig: thinking },
    google: { thinkingConfig: { thinkingBudget: budget ?? (enabled ? -1 : 0), includeThoughts: enabled } },
    openrouter: { reasoning: budget ? { max_tokens: budget } : { enabled } },
  };
}

/**
 * Without a limit, Bedrock applies a low default of its own. The provider package adds the thinking budget to the
 * limit, and the sum must not exceed the model's maximum.
 */
async function getBedrockOutputLimit(
  { id }: Model,
  thinking: Thinking | undefined,
  { effort }: Options,
): Promise<number> {
  if (!id.includes("claude")) return DEFAULT_BEDROCK_OUTPUT_TOKENS;
  const { getModelCapabilities } = await import("@ai-sdk/anthropic/internal");
  const { maxOutputTokens, supportsAdaptiveThinking } = getModelCapabilities(id);
  // An effort level becomes a budget of at most 95% of the maximum.
  const effortBudget = effort && effort !== "none" && !supportsAdaptiveThinking ? Math.ceil(maxOutputTokens * 0.95) : 0;
  const budget = thinking?.type === "enabled" ? thinking.budgetTokens : effortBudget;
  return Math.max(1, Math.min(maxOutputTokens - budget, MAX_BEDROCK_OUTPUT_TOKENS));
}
