// Each of these episodes relies on something that the reference accepts and Linear rejects.

const duplicateLabel = {
  reason: "Creates a team label with the name of a label that the team already sees.",
  source:
    "Linear answers 'Duplicate label name': https://github.com/linear/linear/issues/159, and for a workspace label https://github.com/BuildDownAI/AI-Implement/pull/31",
};

const foreignState = {
  reason: "Gives an issue a status of another team.",
  source: "Linear answers 'Discrepancy between issue team and state': https://github.com/mksglu/hatice/pull/13",
};

const foreignLabel = {
  reason: "Gives an issue a label of another team.",
  source: "Rejected since 2021: https://github.com/linear/linear/issues/156",
};

const deprecatedSearch = {
  reason: "Calls issueSearch.",
  source:
    "Linear answers 'deprecated': https://github.com/delucis/github-to-linear/issues/40 and https://github.com/raycast/extensions/issues/17738",
};

const tooComplex = {
  reason: "Sends a query of over 10,000 complexity points.",
  source: "https://linear.app/developers/rate-limiting, as the episode linear-r-complexity-limit checks.",
};

/** Episodes that are expected not to match, with the reason and its source. */
export const knownMismatches = {
  "linear-run-t13-claude-haiku-4.5-dec41": duplicateLabel,
  "linear-run-t13-gpt-5-mini-nov13": duplicateLabel,
  "linear-run-t15-qwen3-max-dec47": duplicateLabel,
  "linear-run-t18-gpt-5-nov18": duplicateLabel,
  "linear-run-t18-qwen3-max-dec54": duplicateLabel,
  "linear-run-t22-grok-4-dec67": duplicateLabel,
  "linear-run-t22-grok-4-fast-nov22": duplicateLabel,
  "linear-run-t22-gpt-5-nov22": {
    reason: "Asks for a page of 500 labels.",
    source: "The maximum page size is 250, as the episode linear-b-page-size-limits checks.",
  },
  "linear-run-t27-grok-4-dec81": {
    reason: "Creates a team's completed status named Done twice.",
    source: "WorkflowStateCreateInput in @linear/sdk: a name is unique among a team's active statuses of its type.",
  },
  "linear-run-t29-claude-haiku-4.5-dec87": foreignState,
  "linear-run-t33-claude-haiku-4.5-dec99": foreignState,
  "linear-run-t33-gpt-oss-120b-dec99": foreignState,
  "linear-run-t37-claude-haiku-4.5-dec113": foreignState,
  "linear-run-t36-qwen3-max-dec108": foreignLabel,
  "linear-run-t36-qwen3-max-dec109": foreignLabel,
  "linear-run-t2-kimi-k2-0905-nov2": deprecatedSearch,
  "linear-run-t3-gpt-5-nov3": deprecatedSearch,
  "linear-run-t14-gpt-5-nov14": deprecatedSearch,
  "linear-run-t23-kimi-k2-thinking-nov23": deprecatedSearch,
  "linear-run-t26-gpt-5-mini-nov26": deprecatedSearch,
  "linear-run-t34-claude-opus-4.5-dec103": deprecatedSearch,
  "linear-run-t34-claude-opus-4.5-dec104": deprecatedSearch,
  "linear-run-t10-gpt-5-nov10": tooComplex,
  "linear-run-t21-grok-4-dec65": tooComplex,
  "linear-run-t35-claude-haiku-4.5-dec105": tooComplex,
  "linear-run-t35-claude-opus-4.5-dec105": tooComplex,
  "linear-run-t35-grok-4-dec106": tooComplex,
  "linear-b-page-default-50": {
    reason: "Passes `after` without `first`.",
    source:
      "The episode linear-r-cursor-needs-page-size, measured on Linear. @linear/sdk adds `first: 50` to such a query.",
  },
};
