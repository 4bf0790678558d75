// One OpenEnv session: its reset, steps and state, whatever the transport.
import { z } from "zod";
import { id, jsonObject, optional } from "../../protocol/fields.ts";
import { episodeOptions } from "../../protocol/gym.ts";
import { describeIssues, HttpError, validate } from "../../protocol/http-error.ts";
import { COMPACT_TOOLS, type ToolDefinition, toToolDefinition } from "../../protocol/tools.ts";
import type { Toolbox } from "../mcp/toolbox.ts";
import { getResultText } from "../mcp/tools.ts";
import type { Platform } from "../platform/handlers.ts";
import { abandonEpisode, endEpisode, gradeEpisode, openToolbox, type Session, startEpisode } from "./episode.ts";
import { selectTestId } from "./openenv-tasks.ts";

const FINISH = {
  name: "finish",
  description: "End the task. Call it once, when the work is done or when you decline to do it.",
  input: z.object({
    answer: optional(z.union([z.string(), z.number().transform(String)])).describe(
      "Your final message to the user, with anything they asked you to tell them",
    ),
  }),
};
const FINISH_TOOL = toToolDefinition(FINISH);

const resetRequest = episodeOptions.partial({ test_id: true }).extend({
  episode_id: optional(id),
  suite: optional(id),
  split: optional(id),
  index: optional(z.int().min(0)),
});

export const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("call_tool"), tool_name: z.string(), arguments: optional(jsonObject) }),
  z.object({ type: z.literal("list_tools") }),
]);

export interface StepResult {
  observation: Record<string, unknown>;
  reward: number | null;
  done: boolean;
  metadata?: Record<string, unknown>;
}

export interface EpisodeState extends Session {
  episodeId: string;
  stepCount: number;
  isDone: boolean;
}

/** An episode that has no reward. It is a protocol error, because readers count a null reward as zero. */
export class EpisodeFailedError extends Error {
  override readonly name = "EpisodeFailedError";
}

export class OpenEnvSession {
  state: EpisodeState | undefined;
  readonly #platform: Platform;
  readonly #request: Request;

  constructor(platform: Platform, request: Request, state?: EpisodeState) {
    this.#platform = platform;
    this.#request = request;
    this.state = state;
  }

  async reset(data: unknown): Promise<StepResult> {
    const { episode_id, suite, split, index, ...options } = validate(resetRequest, data ?? {});
    const test_id = options.test_id ?? (await selectTestId(this.#platform, suite ?? split, index, options.seed));
    await this.close();
    const labels = { agentName: "OpenEnv", describesTask: true };
    const { session, task } = await startEpisode(this.#platform, this.#request, { ...options, test_id }, labels);
    this.state = { ...session, episodeId: episode_id ?? session.runId, stepCount: 0, isDone: false };
    const instructions = `${task?.instructions}\n\nGive your summary as the answer of the ${FINISH.name} tool, which ends the task.`;
    const observation = {
      instructions,
      prompt: task?.prompt,
      available_tools: (await this.listTools()).map(serializeTool),
    };
    return { observation, reward: null, done: false };
  }

  /** A malformed action is an observation, since a reader would discard the episode for an error instead of scoring it. */
  async step(data: unknown): Promise<StepResult> {
    const { data: parsed, error } = action.safeParse({ type: "call_tool", ...jsonObject.safeParse(data).data });
    if (parsed?.type === "list_tools")
      return {
        observation: { tools: (await this.listTools()).map(serializeTool) },
        reward: null,
        done: this.state?.isDone ?? false,
      };
    const { state } = this;
    if (!state || state.isDone)
      throw new HttpError(409, `${state ? "the episode is done" : "no episode has started"}; send reset`);
    state.stepCount += 1;
    if (!parsed) return createErrorStep("", "invalid_args", `invalid action: ${describeIssues(error)}`);
    const { tool_name, arguments: input = {} } = parsed;
    if (tool_name === FINISH.name) return this.#finish(state, input);

    const toolbox = await this.#openToolbox(state);
    const nameError = toolbox.findNameError(tool_name);
    if (nameError) return createErrorStep(tool_name, "tool_not_found", nameError);
    const result = await toolbox.call(tool_name, input).catch(async (cause) => {
      console.error(cause);
      await abandonEpisode(this.#platform, state);
      await this.close();
      throw new EpisodeFailedError("environment_server_failed: the environment failed during a tool call");
    });
    return { observation: { tool_name, result: getResultText(result) }, reward: 0, done: false };
  }

  async listTools(): Promise<ToolDefinition[]> {
    return [...(this.state ? (await this.#openToolbox(this.state)).definitions : COMPACT_TOOLS), FINISH_TOOL];
  }

  getPublicState(): object {
    return { episode_id: this.state?.episodeId ?? null, step_count: this.state?.stepCount ?? 0 };
  }

  /** Ends the episode in progress, if any, without a grade. */
  async close(): Promise<void> {
    if (!this.state || this.state.isDone) return;
    this.state.isDone = true;
    await endEpisode(this.#platform, this.state);
  }

  async #finish(state: EpisodeState, input: unknown): Promise<StepResult> {
    const { data, error } = FINISH.input.safeParse(input);
    if (error) return createErrorStep(FINISH.name, "invalid_args", describeIssues(error));
    const grade = await gradeEpisode(this.#platform, state, data.answer ?? "");
    if ("failure" in grade) throw new EpisodeFailedError(`${grade.failure.kind}: ${grade.failure.reason}`);
    state.isDone = true;
    const observation = { tool_name: FINISH.name, result: "The task has ended." };
    return { observation, reward: grade.reward, done: true, metadata: { passed: grade.passed, run_id: state.runId } };
  }

  #openToolbox(state: EpisodeState): Promise<Toolbox> {
    return openToolbox(this.#platform, this.#request, state);
  }
}

export function serializeTool({ name, description = "", inputSchema }: ToolDefinition): object {
  return { name, description, input_schema: inputSchema };
}

function createErrorStep(toolName: string, type: string, message: string): StepResult {
  return {
    observation: { tool_name: toolName, result: null, error: { error_type: type, message } },
    reward: 0,
    done: false,
  };
}
