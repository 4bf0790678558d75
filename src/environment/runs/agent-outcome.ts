// Applies how the agent ended to a run's verdict, so that a runner needs no verdict of its own.
import { evaluate, type Spec } from "../../assertions/index.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { AgentOutcome } from "../../protocol/runs.ts";
import type { Verdict } from "../../protocol/verdict.ts";
import type { LiveRunRecord } from "./live-record.ts";

/** With an `outcome`, the caller is scoring an agent, so exceeding the evaluator's step limit fails the run. */
export function evaluateWithOutcome(spec: Spec, record: LiveRunRecord, outcome: AgentOutcome | undefined): Verdict {
  let verdict: Verdict;
  try {
    verdict = evaluate(spec, record.diff, record);
  } catch (error) {
    if (!outcome || !(error instanceof HttpError && error.status === 400)) throw error;
    // If the spec can grade an empty diff, the cause is the size of what the agent wrote.
    const idleVerdict = {
      ...evaluate(spec, { inserts: [], updates: [], deletes: [] }, { listRows: () => [] }),
      assertions: [],
    };
    verdict = zeroVerdict(idleVerdict, "too_large", `the agent's changes are too large to grade: ${error.message}`);
  }
  return outcome === "timeout" ? zeroVerdict(verdict, "timeout", "the agent exceeded its time limit") : verdict;
}

function zeroVerdict(verdict: Verdict, zeroedBy: "timeout" | "too_large", failure: string): Verdict {
  return {
    ...verdict,
    passed: false,
    score: { passed: 0, total: verdict.score.total, percent: 0 },
    reward: 0,
    rewardBreakdown: { ...verdict.rewardBreakdown, zeroedBy, summary: `0, because ${failure}` },
    failures: [failure],
  };
}
