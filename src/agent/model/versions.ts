// Model objects come from AI SDK 5, 6 or 7, whose specifications are v2, v3 and v4. The harness uses v4.
import type { LanguageModelV2, LanguageModelV3, LanguageModelV4 } from "@ai-sdk/provider";
import { AgentError } from "../errors.ts";
import type { ModelObject } from "../options.ts";

export type ModelApi = Pick<LanguageModelV4, "provider" | "doStream">;

export async function convertToVersion4(model: ModelObject): Promise<ModelApi> {
  const version = model.specificationVersion;
  if (version === "v4") return model as LanguageModelV4;
  if (version !== "v2" && version !== "v3") {
    throw new AgentError("configuration", `The model's specification is ${version}, not v2, v3 or v4`);
  }
  // Wrapping a model is the AI SDK's public way to its own adapters.
  const { wrapLanguageModel } = await import("ai");
  return wrapLanguageModel({ model: model as LanguageModelV2 | LanguageModelV3, middleware: [] });
}
