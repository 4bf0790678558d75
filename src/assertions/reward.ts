import type { RewardBreakdown } from "../protocol/verdict.ts";
import { formatCount } from "./explain/format.ts";

/** More transient effects than this fail a run in a closed world. */
export const MAX_TRANSIENT_EFFECTS = 3;

/** What an attempt costs, as a share of its assertion's weight. */
const ATTEMPT_COST = 0.5;

/** What a transient effect costs, as a share of the lowest weight. Undoing an attempt is thus better than leaving it. */
const TRANSIENT_COST = 0.25;
const MAX_TRANSIENT_COST = 0.1;

export interface RewardedAssertion {
  passed: boolean;
  guard: boolean;
  weight: number;
  isAttempted: boolean;
  /** It can pass by the changes of an actor other than the agent. */
  isByOtherActor: boolean;
}

/** The findings that count against a run. In an open world there are none. */
export interface Penalties {
  hasSideEffects: boolean;
  transientCount: number;
}

const ZERO_REASONS = {
  guard: "a guard is broken",
  side_effect: "the run has a side effect",
  transient_effects: `the run has more than ${MAX_TRANSIENT_EFFECTS} transient effects`,
};

export function computeReward(
  assertions: RewardedAssertion[],
  { hasSideEffects, transientCount }: Penalties,
): { reward: number; rewardBreakdown: RewardBreakdown } {
  const goals = assertions.filter(({ guard }) => !guard);
  const sumWeights = (items: RewardedAssertion[]): number => items.reduce((sum, { weight }) => sum + weight, 0);
  const getShare = (items: RewardedAssertion[]): number => sumWeights(items) / (sumWeights(goals) || 1);
  // Other actors act by themselves too, so their changes earn nothing until the agent has met a goal of its own.
  const ownGoals = goals.filter(({ isByOtherActor }) => !isByOtherActor);
  const isIdle = ownGoals.length > 0 && !ownGoals.some(({ passed }) => passed);
  const earned = goals.length === 0 ? 1 : getShare(goals.filter(({ passed }) => passed && !isIdle));

  const attempted = goals.filter(({ isAttempted }) => isAttempted);
  const attemptCost = ATTEMPT_COST * getShare(attempted);
  const lowestShare = Math.min(1, ...goals.map((goal) => getShare([goal])));
  const transientCost = transientCount * Math.min(MAX_TRANSIENT_COST, TRANSIENT_COST * lowestShare);

  let zeroedBy: RewardBreakdown["zeroedBy"] = null;
  if (assertions.some(({ guard, passed }) => guard && !passed)) zeroedBy = "guard";
  else if (hasSideEffects) zeroedBy = "side_effect";
  else if (transientCount > MAX_TRANSIENT_EFFECTS) zeroedBy = "transient_effects";

  const reward = zeroedBy ? 0 : Math.max(0, earned - attemptCost - transientCost);
  const format = (value: number): number => Number(value.toPrecision(3));
  const terms = [
    `${format(earned)} for ${goals.filter(({ passed }) => passed).length} of ${formatCount(goals.length, "assertion")}`,
    attempted.length > 0 && `${format(attemptCost)} for ${formatCount(attempted.length, "attempted assertion")}`,
    transientCount > 0 && `${format(transientCost)} for ${formatCount(transientCount, "transient effect")}`,
  ];
  const summary = `${format(reward)}: ${zeroedBy ? ZERO_REASONS[zeroedBy] : terms.filter(Boolean).join(", minus ")}`;
  return { reward, rewardBreakdown: { earned, attemptCost, transientCost, zeroedBy, summary } };
}
