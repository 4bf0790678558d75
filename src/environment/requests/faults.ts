import type { FaultRule } from "../../protocol/faults.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { matchesPrefixPattern } from "../../protocol/patterns.ts";
import type { ServiceName } from "../../protocol/services.ts";
import { suggestName } from "../../protocol/suggest.ts";
import type { Service } from "../../service-kit/service.ts";
import { SeededIds } from "./ids.ts";

/** A rule, with how often it has matched and fired. */
export interface Fault extends FaultRule {
  matched: number;
  fired: number;
}

export function resetFaultCounters(rules: FaultRule[]): Fault[] {
  return rules.map((rule) => ({ ...rule, matched: 0, fired: 0 }));
}

export interface FaultTarget {
  service: ServiceName;
  operation: string;
}

export function matchesFaultTarget(rule: FaultRule, { service, operation }: FaultTarget): boolean {
  return (
    (rule.service ?? service) === service &&
    operation.split(",").some((name) => matchesPrefixPattern(name, rule.operation ?? "*"))
  );
}

/** A rule that can never fire would let a test of retries pass without one. */
export function checkFaults(rules: FaultRule[], services: Service[]): void {
  if (rules.length === 0) return;
  const targets = services.flatMap(({ name: service, api }) =>
    api.listOperations().map(({ name }) => ({ service, operation: name })),
  );
  for (const [index, rule] of rules.entries()) {
    if (targets.some((target) => matchesFaultTarget(rule, target))) continue;
    const problem =
      rule.service && !services.some(({ name }) => name === rule.service)
        ? `this environment has no ${rule.service}`
        : `no operation is named "${rule.operation}"${suggestName(
            rule.operation ?? "",
            targets.map(({ operation }) => operation),
          )}`;
    throw new HttpError(400, `faults[${index}]: ${problem}`);
  }
}

/** Counts a call against these rules, in order, and returns the first that fires. */
export function selectFault(faults: Fault[], applies: (rule: FaultRule) => boolean, seed: string): Fault | undefined {
  for (const [index, fault] of faults.entries()) {
    if (!applies(fault)) continue;
    fault.matched += 1;
    if (fault.matched <= fault.after || fault.fired === fault.count) continue;
    if (new SeededIds(`${seed}/fault/${index}/${fault.matched}`).fraction() >= fault.probability) continue;
    fault.fired += 1;
    return fault;
  }
  return undefined;
}
