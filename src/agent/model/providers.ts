import type { LanguageModelV4 } from "@ai-sdk/provider";
import { AgentError } from "../errors.ts";

export type Environment = Record<string, string | undefined>;

export interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  headers: Record<string, string> | undefined;
}

export const SIZES = ["haiku", "sonnet", "opus"] as const;

export interface Provider {
  /** Variables that may hold the key, the usual one first. */
  keys: string[];
  /** Whether it can work without one of `keys`. */
  keyOptional?: boolean;
  baseUrl(env: Environment): string | undefined;
  /** The models that `SIZES` stand for. Without them, the caller must name a model. */
  sizes?: [string, string, string];
  /** Model ids that imply this provider. */
  implied?: RegExp;
  contextWindow: number;
  load(id: string, connection: Connection, env: Environment): Promise<LanguageModelV4>;
}

function createCompatibleLoader(name: string): Provider["load"] {
  return async (id, connection) => {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ ...connection, name, includeUsage: true })(id);
  };
}

function createHostedDefaults(name: string, url: string): Pick<Provider, "baseUrl" | "contextWindow"> {
  return { baseUrl: (env) => env[`${name}_BASE_URL`] || url, contextWindow: 128_000 };
}

function listOpenModels(prefix: string): Provider["sizes"] {
  return [`${prefix}/gpt-oss-20b`, `${prefix}/gpt-oss-120b`, `${prefix}/gpt-oss-120b`];
}

/** Vendors' own clients take an origin and add the version, where the AI SDK expects it in the URL. Both work. */
function appendApiVersion(url: string, version: string): string {
  return url.replace(/\/+$/, "").replace(/(\/v\d\w*)?$/, (found) => found || `/${version}`);
}

const getAwsRegion = (env: Environment): string => env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";

const loadBedrock: Provider["load"] = async (id, connection, env) => {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!connection.apiKey && !(accessKeyId && secretAccessKey)) {
    throw new AgentError(
      "configuration",
      "No credentials for bedrock: set AWS_BEARER_TOKEN_BEDROCK, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
    );
  }
  const { createAmazonBedrock } = await import("@ai-sdk/amazon-bedrock");
  const credentials = { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN };
  // An undefined key would make the library read process.env, which the `env` option replaces.
  return createAmazonBedrock({
    ...connection,
    ...credentials,
    apiKey: connection.apiKey ?? "",
    region: getAwsRegion(env),
  })(id);
};

/** OLLAMA_HOST may omit the scheme and the port. */
function getOllamaUrl({ OLLAMA_HOST }: Environment): string {
  const host = OLLAMA_HOST || "127.0.0.1";
  return host.includes("://") ? host : `http://${host}${/:\d+$/.test(host) ? "" : ":11434"}`;
}

/** In order of precedence, when the provider is inferred from the API keys in the environment. */
export const PROVIDER_NAMES = [
  "anthropic",
  "openai",
  "google",
  "bedrock",
  "openrouter",
  "groq",
  "together",
  "fireworks",
  "ollama",
  "openai-compatible",
] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

export const PROVIDERS: Record<ProviderName, Provider> = {
  anthropic: {
    keys: ["ANTHROPIC_API_KEY"],
    baseUrl: (env) => env.ANTHROPIC_BASE_URL || "https://api.anthropic.com",
    sizes: ["claude-haiku-5-5", "claude-sonnet-5-6", "claude-opus-5-6"],
    implied: /^claude-/,
    contextWindow: 200_000,
    async load(id, connection) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return createAnthropic({ ...connection, baseURL: appendApiVersion(connection.baseURL, "v1") })(id);
    },
  },
  openai: {
    keys: ["OPENAI_API_KEY"],
    baseUrl: (env) => env.OPENAI_BASE_URL || "https://api.openai.com/v1",
    sizes: ["gpt-6-luna", "gpt-6.2-sol", "gpt-6.3-astra"],
    implied: /^(gpt-(?!oss)|o\d)/,
    contextWindow: 128_000,
    load: async (id, connection) => (await import("@ai-sdk/openai")).createOpenAI(connection).responses(id),
  },
  google: {
    keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    baseUrl: (env) => env.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com",
    sizes: ["gemini-flash-lite-latest", "gemini-flash-latest", "gemini-pro-latest"],
    implied: /^gemini-/,
    contextWindow: 1_000_000,
    async load(id, connection) {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI({ ...connection, baseURL: appendApiVersion(connection.baseURL, "v1beta") })(id);
    },
  },
  bedrock: {
    keys: ["AWS_BEARER_TOKEN_BEDROCK"],
    keyOptional: true,
    baseUrl: (env) =>
      env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME || `https://bedrock-runtime.${getAwsRegion(env)}.amazonaws.com`,
    sizes: ["us.anthropic.claude-haiku-5-5", "us.anthropic.claude-sonnet-5-6", "us.anthropic.claude-opus-5-6"],
    implied: /^(\w+\.)?(anthropic|amazon)\./,
    contextWindow: 200_000,
    load: loadBedrock,
  },
  openrouter: {
    ...createHostedDefaults("OPENROUTER", "https://openrouter.ai/api/v1"),
    keys: ["OPENROUTER_API_KEY"],
    sizes: ["anthropic/claude-haiku-5.5", "anthropic/claude-sonnet-5.6", "anthropic/claude-opus-5.6"],
    // Its own package returns `reasoning_details`, which carry the signatures of Claude and Gemini.
    async load(id, connection) {
      const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
      return createOpenRouter({ ...connection, compatibility: "strict" }).chat(id);
    },
  },
  groq: {
    ...createHostedDefaults("GROQ", "https://api.groq.com/openai/v1"),
    keys: ["GROQ_API_KEY"],
    sizes: listOpenModels("openai"),
    load: async (id, connection) => (await import("@ai-sdk/groq")).createGroq(connection)(id),
  },
  together: {
    ...createHostedDefaults("TOGETHER", "https://api.together.xyz/v1"),
    keys: ["TOGETHER_API_KEY", "TOGETHER_AI_API_KEY"],
    sizes: listOpenModels("openai"),
    load: createCompatibleLoader("together"),
  },
  fireworks: {
    ...createHostedDefaults("FIREWORKS", "https://api.fireworks.ai/inference/v1"),
    keys: ["FIREWORKS_API_KEY"],
    sizes: listOpenModels("accounts/fireworks/models"),
    load: createCompatibleLoader("fireworks"),
  },
  ollama: {
    keys: ["OLLAMA_API_KEY"],
    keyOptional: true,
    baseUrl: getOllamaUrl,
    contextWindow: 32_000,
    load: (id, connection, env) =>
      createCompatibleLoader("ollama")(id, { ...connection, baseURL: appendApiVersion(connection.baseURL, "v1") }, env),
  },
  "openai-compatible": {
    // Not OPENAI_API_KEY: that key must not be sent to a third-party server by default.
    keys: ["OPENAI_COMPATIBLE_API_KEY"],
    keyOptional: true,
    baseUrl: (env) => env.OPENAI_COMPATIBLE_BASE_URL,
    contextWindow: 128_000,
    load: createCompatibleLoader("openaiCompatible"),
  },
};

export function findApiKey(env: Environment, name: ProviderName): string | undefined {
  return PROVIDERS[name].keys.map((variable) => env[variable]?.trim()).find(Boolean);
}
