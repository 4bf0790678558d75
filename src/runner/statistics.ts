// Intervals resample tasks, not trials: trials of one task are correlated, and would give too narrow an interval.

export interface Estimate {
  value: number;
  /** The ends of the 95% interval. */
  low: number;
  high: number;
}

/** One task's share of a ratio of sums. With every weight 1, the ratio is a mean. */
export interface Share {
  amount: number;
  weight: number;
}

export interface Tally {
  passes: number;
  trials: number;
}

const RESAMPLES = 2000;
const PERMUTATIONS = 20_000;
const ROUNDING = 1e-9;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** The ratio of all amounts to all weights, with its percentile bootstrap interval. */
export function estimateRatio(shares: Share[]): Estimate | null {
  if (shares.length === 0) return null;
  const random = createSeededRandom();
  const computeRatio = (pick: (index: number) => number) => {
    let [amount, weight] = [0, 0];
    for (let index = 0; index < shares.length; index++) {
      const share = shares[pick(index)] as Share;
      amount += share.amount;
      weight += share.weight;
    }
    return weight === 0 ? 0 : amount / weight;
  };
  const ratios = Float64Array.from({ length: RESAMPLES }, () =>
    computeRatio(() => Math.floor(random() * shares.length)),
  ).sort();
  const tail = RESAMPLES * 0.025;
  return { value: computeRatio((index) => index), low: ratios.at(tail) ?? 0, high: ratios.at(-1 - tail) ?? 0 };
}

export function estimateMean(values: number[]): Estimate | null {
  return estimateRatio(values.map((amount) => ({ amount, weight: 1 })));
}

/** The probability that `k` trials, sampled without replacement from `trials` with `passes` passes, all passed. */
export function computeAllPassProbability(passes: number, trials: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (passes - drawn) / (trials - drawn);
  return chance;
}

/**
 * A two-sided permutation test of whether each task has the same pass probability in both runs. It shuffles each
 * task's trials between the runs, so its false-positive rate is exact for any number of tasks and trials. The statistic
 * sums each task's `computeEvidence`. With one trial per task it is the sign test.
 *
 * @returns `direction` is 1 if the statistic favours `after`, -1 if it favours `before`, else 0.
 */
export function runPermutationTest(tasks: { before: Tally; after: Tally }[]): { pValue: number; direction: number } {
  const observed = sum(tasks.map(({ before, after }) => computeEvidence(before, after)));
  const direction = Math.sign(observed);
  // Ordering the two runs by the direction makes the sampled p-value identical when they are swapped.
  const distributions = tasks
    .map(({ before, after }) => (direction < 0 ? listPermutations(after, before) : listPermutations(before, after)))
    .filter((outcomes) => outcomes.length > 1);
  const random = createSeededRandom();
  let extremeCount = 0;
  for (let permutation = 0; permutation < PERMUTATIONS; permutation++) {
    let statistic = 0;
    for (const outcomes of distributions) {
      let remaining = random();
      for (const { probability, value } of outcomes) {
        remaining -= probability;
        if (remaining > 0) continue;
        statistic += value;
        break;
      }
    }
    if (Math.abs(statistic) >= Math.abs(observed) - ROUNDING) extremeCount++;
  }
  return { pValue: (extremeCount + 1) / (PERMUTATIONS + 1), direction };
}

/**
 * The linear term detects a small change in many tasks. The fifth power detects a few tasks that break completely,
 * which the noise of hundreds of others would hide. Any odd function keeps the test valid.
 */
function computeEvidence(before: Tally, after: Tally): number {
  const change = after.passes / after.trials - before.passes / before.trials;
  return change + 6 * change ** 5;
}

/** Each split of a task's passes between the two runs, with its hypergeometric probability. The likeliest is first. */
function listPermutations(before: Tally, after: Tally): { probability: number; value: number }[] {
  const totalPasses = before.passes + after.passes;
  const logTotal = computeLogBinomial(before.trials + after.trials, totalPasses);
  const outcomes = [];
  for (let passes = Math.max(0, totalPasses - before.trials); passes <= Math.min(totalPasses, after.trials); passes++) {
    const logCount = computeLogBinomial(after.trials, passes) + computeLogBinomial(before.trials, totalPasses - passes);
    outcomes.push({
      probability: Math.exp(logCount - logTotal),
      value: computeEvidence({ ...before, passes: totalPasses - passes }, { ...after, passes }),
    });
  }
  return outcomes.sort((a, b) => b.probability - a.probability);
}

function computeLogBinomial(n: number, k: number): number {
  let logarithm = 0;
  for (let index = 1; index <= k; index++) logarithm += Math.log((n - k + index) / index);
  return logarithm;
}

/** The Lehmer generator, so that the same results always give the same metrics. */
function createSeededRandom(): () => number {
  let state = 20_260_211;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
