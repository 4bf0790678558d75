import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isRepairedSuite } from "../../protocol/repaired-suites.ts";
import type { RunSummary } from "../../protocol/runs.ts";
import type { ServiceName } from "../../protocol/services.ts";
import { formatDuration } from "../../protocol/text.ts";
import { formatTimeAgo } from "../format.ts";
import { useNow } from "../resource.ts";
import { MANIFESTS } from "../services.ts";

export const SERVICE_LABELS: Record<ServiceName, string> = Object.fromEntries(
  MANIFESTS.map(({ name, label }) => [name, label]),
);

export const STATUSES: Record<RunSummary["status"], string> = {
  failed: "Failed",
  passed: "Passed",
  running: "Running",
  abandoned: "Abandoned",
};

export const AGENT_OUTCOMES: Record<NonNullable<RunSummary["agentOutcome"]>, string> = {
  completed: "Completed",
  turn_limit: "Turn limit",
  agent_error: "Agent error",
  timeout: "Timed out",
  infrastructure_error: "Infrastructure error",
};

export function Status({ status }: { status: RunSummary["status"] }): VNode {
  return <span class={`badge ${status}`}>{STATUSES[status]}</span>;
}

/** A repaired test has the name and the `test_id` of the published one. */
export function RepairedChip({ suiteName }: { suiteName: string | undefined }): VNode | null {
  return isRepairedSuite(suiteName) ? <span class="chip repaired">repaired</span> : null;
}

/** A pass by another spec is not a pass of its test, so it does not look like one. */
export function RunStatus({ run: { status, customSpec } }: { run: RunSummary }): VNode {
  return customSpec ? <span class="badge warn">Edited spec</span> : <Status status={status} />;
}

export function formatServiceNames(services: ServiceName[]): string {
  return services.map((service) => SERVICE_LABELS[service]).join(", ");
}

export function Ago({ time }: { time: string }): VNode {
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {formatTimeAgo(useNow(30_000) - Date.parse(time))}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): VNode {
  const left = Date.parse(until) - useNow(1000);
  return (
    <time dateTime={until} title={`Until ${new Date(until).toLocaleString()}`}>
      {left < 1000 ? "none" : formatDuration(left)}
    </time>
  );
}

export function CopyButton({ text, label, name }: { text: () => string; label?: string; name?: string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      // Over plain HTTP, browsers allow it on localhost alone.
      setOutcome("Not allowed");
    }
    setTimeout(() => setOutcome(undefined), 1500);
  };
  return (
    <button type="button" class="quiet" aria-label={name && `Copy ${name}`} aria-live="polite" onClick={copy}>
      {outcome ?? label ?? "Copy"}
    </button>
  );
}

export function Copyable({ text, name }: { text: string; name: string }): VNode {
  return (
    <div class="copyable">
      <code>{text}</code>
      <CopyButton text={() => text} name={name} />
    </div>
  );
}
