import type { VNode } from "preact";
import type { AssertionResult } from "../../protocol/verdict.ts";
import { formatCount, formatNumber } from "../format.ts";
import { usePage } from "../ui/paging.tsx";
import { type ActivityModel, type Grading, linkToRow } from "./activity-model.ts";
import { ChangeView } from "./change-view.tsx";
import type { Change } from "./changes.ts";
import { getColumnName } from "./fields.ts";

const ASSERTIONS_PER_PAGE = 20;
const MAX_SHOWN_EFFECTS = 10;
const CLOSED_WORLD = "closed world: ";
/** A quoted value. A truncated one ends in "…" within 120 characters, and has no closing quote. */
const QUOTED = /("(?:[^"\\]|\\.)*"(?![^ ,;:)\]}…\n])|"(?:[^"\\]|\\.){0,119}\\?…)/;
/** A row's name, which may be an agent's text. It contains no quote or bracket. */
const ROW_LABEL = / \[[^\]]*\]/g;
const TONES: Record<string, string> = { expected: "passed", found: "failed", stayed: "failed" };

export function failsBySideEffects({ failures }: Grading): boolean {
  return failures.some((failure) => failure.startsWith(CLOSED_WORLD));
}

/** Each assertion with its explanation, the failed ones first. */
export function VerdictView({ grading, model }: { grading: Grading; model: ActivityModel }): VNode {
  const failed = grading.assertions.filter(({ passed }) => !passed);
  const ordered = [...failed, ...grading.assertions.filter(({ passed }) => passed)];
  const { shown, pager } = usePage(ordered, ASSERTIONS_PER_PAGE);
  const zeroedBy = grading.rewardBreakdown?.zeroedBy;
  const evidence = getEvidence(shown, model);
  const view = (passed: boolean): VNode[] =>
    shown
      .filter((assertion) => assertion.passed === passed)
      .map((assertion) => (
        <Assertion key={assertion.index} assertion={assertion} evidence={evidence.get(assertion)} model={model} />
      ));
  return (
    <div class="card flush">
      <ul class="verdict">
        {(zeroedBy === "timeout" || zeroedBy === "too_large") && (
          <li class="failed">
            <Mark tone="failed" />
            <p class="claim">Failed because {grading.failures[0]}</p>
          </li>
        )}
        {view(false)}
        <SideEffects grading={grading} model={model} />
        <TransientEffects grading={grading} />
        {view(true)}
        <Reward grading={grading} model={model} />
      </ul>
      {pager}
    </div>
  );
}

function Reward({
  grading: { rewardBreakdown, attempts },
  model,
}: {
  grading: Grading;
  model: ActivityModel;
}): VNode | null {
  if (!rewardBreakdown) return null;
  return (
    <li>
      <span />
      <p class="claim">
        <b>Reward</b> {rewardBreakdown.summary}
      </p>
      {attempts.length > 0 && (
        <p class="evidence actions">
          {attempts.slice(0, MAX_SHOWN_EFFECTS).map(({ assertion, row }) => (
            <a key={row} href={linkToRow(model.schema.getEntryId(row))}>
              Attempt at assertion {assertion}
            </a>
          ))}
        </p>
      )}
    </li>
  );
}

/** The row that an explanation refers to. */
interface Evidence {
  change: Change;
  highlighted: string[];
  /** Set if an earlier assertion shows the same row, as when one mistake fails several. */
  repeated: boolean;
}

function getEvidence(
  assertions: AssertionResult[],
  { schema, changes }: ActivityModel,
): Map<AssertionResult, Evidence> {
  const evidence = new Map<AssertionResult, Evidence>();
  const seen = new Set<string>();
  for (const assertion of assertions) {
    const change = assertion.nearest && changes.get(schema.getEntryId(assertion.nearest));
    if (!change) continue;
    const highlighted = getFailedPaths(change, assertion.explanation ?? "");
    const view = [change.id, ...highlighted].join();
    evidence.set(assertion, { change, highlighted, repeated: seen.has(view) });
    seen.add(view);
  }
  return evidence;
}

function Mark({ tone }: { tone: "passed" | "failed" | "warn" }): VNode {
  return (
    <span class="sign" role="img" aria-label={tone === "warn" ? "note" : tone}>
      {{ passed: "✓", failed: "✕", warn: "!" }[tone]}
    </span>
  );
}

function Assertion(props: { assertion: AssertionResult; evidence?: Evidence; model: ActivityModel }): VNode {
  const { assertion, evidence, model } = props;
  const { index, passed, guard, weight, summary, matches, explanation } = assertion;
  return (
    <li class={passed ? "passed" : "failed"}>
      <Mark tone={passed ? "passed" : "failed"} />
      <p class="claim">{summary}</p>
      <span class="muted remark">
        {guard && "guard · "}
        {weight !== undefined && `weight ${weight} · `}
        assertion {index} · matched {formatNumber(matches)}
      </span>
      {explanation && <Explanation text={explanation} />}
      {evidence && !evidence.repeated && (
        <div class="evidence">
          <ChangeView change={evidence.change} model={model} highlighted={evidence.highlighted} />
          <a href={linkToRow(evidence.change.id)}>Show in {model.schema.getTableName(evidence.change.table)}</a>
        </div>
      )}
    </li>
  );
}

function TransientEffects({ grading: { transientEffects, rewardBreakdown } }: { grading: Grading }): VNode | null {
  if (transientEffects.length === 0) return null;
  const zeroedBy = rewardBreakdown?.zeroedBy;
  const isFailure =
    zeroedBy === "transient_effects" ||
    (zeroedBy === "side_effect" && transientEffects.some(({ sideEffect }) => sideEffect));
  const tone = isFailure ? "failed" : "warn";
  return (
    <li class={tone}>
      <Mark tone={tone} />
      <p class="claim">Written and then undone</p>
      <span class="remark">{formatCount(transientEffects.length, "transient effect")}</span>
      <Explanation
        text={transientEffects
          .toSorted((a, b) => Number(b.sideEffect) - Number(a.sideEffect))
          .slice(0, MAX_SHOWN_EFFECTS)
          .map(({ summary }) => summary)
          .join("\n")}
      />
    </li>
  );
}

function SideEffects({ grading, model }: { grading: Grading; model: ActivityModel }): VNode | null {
  const [first] = model.unexpected;
  if (!first) return null;
  const failure = grading.failures.find((text) => text.startsWith(CLOSED_WORLD));
  const tone = failure ? "failed" : "warn";
  return (
    <li class={tone}>
      <Mark tone={tone} />
      <p class="claim">{failure ? "Nothing else may change" : "Other rows changed too, which this spec lets pass"}</p>
      <a class="remark" href={linkToRow(first)}>
        {formatCount(model.unexpected.size, "side effect")}
      </a>
      {failure && <Explanation text={failure.slice(CLOSED_WORLD.length).replace(/(?<=[:;]) (?=\w+ row \()/g, "\n")} />}
    </li>
  );
}

/** Highlights the expected and the actual values. */
function Explanation({ text }: { text: string }): VNode {
  let tone: string | undefined;
  const parts = text.split(QUOTED).map((part, index) => {
    if (index % 2 === 1) {
      return (
        <bdi key={index} class={tone}>
          {part}
        </bdi>
      );
    }
    const cue = part.match(/\b(expected|found|stayed)\b|;/g)?.at(-1);
    if (cue) tone = TONES[cue];
    return part;
  });
  return <p class="explanation">{parts}</p>;
}

/** Returns the paths that an explanation names, as in `text: expected`, `start.date: expected` or `name from`. */
function getFailedPaths({ row }: Change, explanation: string): string[] {
  const prose = explanation.split(QUOTED).filter((_, index) => index % 2 === 0);
  const paths = new Set(
    prose
      .join("")
      .replace(ROW_LABEL, "")
      .match(/[\w.]+(?=: expected| beforehand| from)/g),
  );
  return [...paths].filter((path) => Object.hasOwn(row, getColumnName(path)));
}
