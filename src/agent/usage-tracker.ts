import { AgentError } from "./errors.ts";
import type { ModelUsage, SDKPermissionDenial, StopReason, Totals } from "./messages.ts";
import type { Model } from "./model/resolve.ts";
import type { Completion } from "./model/stream.ts";
import type { Options } from "./options.ts";

/** Tracks the turns, tokens, cost and time of one prompt. */
export class UsageTracker {
  turns = 0;
  stopReason: StopReason | null = null;
  readonly denials: SDKPermissionDenial[] = [];
  readonly #started = performance.now();
  readonly #models = new Map<string, ModelUsage>();
  #apiMilliseconds = 0;
  readonly #options: Options;
  /** The cost of the query's earlier prompts, which counts against the same budget. */
  readonly #previousCost: number;

  constructor(options: Options, previousCost: number = 0) {
    this.#options = options;
    this.#previousCost = previousCost;
  }

  createNext(): UsageTracker {
    return new UsageTracker(this.#options, this.#getTotalCost());
  }

  async measureRequest<T>(request: Promise<T>): Promise<T> {
    const started = performance.now();
    try {
      return await request;
    } finally {
      this.#apiMilliseconds += performance.now() - started;
    }
  }

  add({ response: { model, usage }, cost }: Completion): void {
    const { input = 0, output = 0, cacheRead = input, cacheWrite = input } = this.#options.pricing?.[model] ?? {};
    const priced =
      usage.input_tokens * input +
      usage.output_tokens * output +
      usage.cache_read_input_tokens * cacheRead +
      usage.cache_creation_input_tokens * cacheWrite;
    const before = this.#models.get(model);
    this.#models.set(model, {
      inputTokens: (before?.inputTokens ?? 0) + usage.input_tokens,
      outputTokens: (before?.outputTokens ?? 0) + usage.output_tokens,
      cacheReadInputTokens: (before?.cacheReadInputTokens ?? 0) + usage.cache_read_input_tokens,
      cacheCreationInputTokens: (before?.cacheCreationInputTokens ?? 0) + usage.cache_creation_input_tokens,
      costUSD: (before?.costUSD ?? 0) + (cost ?? priced / 1e6),
    });
  }

  /** Call before each request. A budget that cannot be measured is rejected rather than ignored. */
  checkBudget(model: Model): void {
    const { maxBudgetUsd, pricing } = this.#options;
    if (maxBudgetUsd === undefined) return;
    if (!pricing?.[model.id] && model.provider !== "openrouter") {
      throw new AgentError(
        "configuration",
        `maxBudgetUsd needs a price: pass pricing: { "${model.id}": { input, output } }`,
      );
    }
    if (this.#getTotalCost() >= maxBudgetUsd)
      throw new AgentError("max_budget", `Reached the budget of $${maxBudgetUsd}`);
  }

  getTotals(): Totals {
    return {
      num_turns: this.turns,
      numTurns: this.turns,
      duration_ms: Math.round(performance.now() - this.#started),
      duration_api_ms: Math.round(this.#apiMilliseconds),
      stop_reason: this.stopReason,
      total_cost_usd: this.#sum("costUSD"),
      usage: {
        input_tokens: this.#sum("inputTokens"),
        output_tokens: this.#sum("outputTokens"),
        cache_read_input_tokens: this.#sum("cacheReadInputTokens"),
        cache_creation_input_tokens: this.#sum("cacheCreationInputTokens"),
      },
      modelUsage: Object.fromEntries(this.#models),
      permission_denials: this.denials,
    };
  }

  #getTotalCost(): number {
    return this.#previousCost + this.#sum("costUSD");
  }

  #sum(field: keyof ModelUsage): number {
    return [...this.#models.values()].reduce((sum, usage) => sum + usage[field], 0);
  }
}
