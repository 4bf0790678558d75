import type { LoggedRequest } from "../../protocol/environments.ts";
import { formatDuration, truncateText } from "../../protocol/text.ts";
import type { AssertionResult } from "../../protocol/verdict.ts";
import type { Entry, Transcript, TrialResult } from "../formats.ts";
import { renderDiff } from "./diff-view.ts";
import { truncateMiddle } from "./format.ts";
import { type Markup, markup } from "./markup.ts";

// A browser must be able to open the report of a large run. The transcript's own file has everything.
const DISPLAY_LIMITS = { effects: 50, requests: 100, entries: 300, entryCharacters: 6000, valueCharacters: 500 };

const STATUS_LABELS = { passed: "Passed", failed: "Failed", timeout: "Timed out", error: "Not scored" };

export function renderTrial(result: TrialResult, transcript: Transcript | undefined, open: boolean): Markup {
  const { status, score, reward, turns, tokens } = result;
  const facts = [
    score && `${score.passed}/${score.total} assertions`,
    reward !== null && `reward ${reward.toFixed(2)}`,
    turns !== null && (turns === 1 ? "1 turn" : `${turns} turns`),
    tokens && `${(tokens.input + tokens.output).toLocaleString("en-US")} tokens`,
    formatDuration(result.durationMs),
  ];
  return markup`<details class="trial" ${open && "open"}><summary><b>Trial ${result.trial}</b>
<span class="status ${status}">${STATUS_LABELS[status]}</span><span class="muted">${facts.filter(Boolean).join(" · ")}</span></summary>
<div class="panes"><div><h3>Verdict</h3>${renderVerdict(result, transcript?.assertions ?? [])}
${transcript?.diff && markup`<h3>Diff</h3>${renderDiff(transcript.diff, result, transcript.actorChanges ?? [])}`}</div>
<div>${transcript ? renderActivity(transcript) : markup`<p class="muted">The transcript's file is missing.</p>`}
<p class="muted file">${result.transcript}</p></div></div></details>`;
}

function renderVerdict(result: TrialResult, assertions: AssertionResult[]): Markup {
  const { failures, errors, notice, rewardBreakdown, transientEffects = [] } = result;
  // An assertion's own failure is shown beside it.
  const others = failures.filter((failure) => assertions.length === 0 || !failure.startsWith("assertion#"));
  const renderItem = (kind: string, text: string, detail?: string) =>
    markup`<li class="${kind}">${text}${detail && markup`<small>${detail}</small>`}</li>`;
  return markup`<ul class="verdict">${[
    others.map((failure) => renderItem("no", failure)),
    assertions.map(({ passed, summary, explanation }) => renderItem(passed ? "yes" : "no", summary, explanation)),
    transientEffects
      .toSorted((a, b) => Number(b.sideEffect) - Number(a.sideEffect))
      .slice(0, DISPLAY_LIMITS.effects)
      .map(({ summary, sideEffect }) =>
        renderItem(
          sideEffect ? "no" : "note",
          sideEffect ? "Transient effect, counted as a side effect" : "Transient effect",
          summary,
        ),
      ),
    transientEffects.length > DISPLAY_LIMITS.effects &&
      renderItem(
        "note",
        `${transientEffects.length - DISPLAY_LIMITS.effects} more transient effects are in results.jsonl`,
      ),
    rewardBreakdown && renderItem("note", `Reward ${result.reward?.toFixed(2)}`, rewardBreakdown.summary),
    notice && renderItem("note", notice),
    errors.map((error, index) => renderItem("note", `Infrastructure error ${index + 1}`, error)),
  ]}</ul>`;
}

function renderActivity({ entries, answer, requests }: Transcript): Markup {
  return markup`${entries.length > 0 && markup`<h3>Transcript</h3>${renderLimitedList(entries, DISPLAY_LIMITS.entries, renderEntry)}`}
${answer && markup`<h3>Answer</h3>${renderEntry({ kind: "assistant", text: answer })}`}
<h3>Requests</h3>${requests.length > 0 ? renderLimitedList(requests, DISPLAY_LIMITS.requests, renderRequest) : markup`<p class="muted">None were made.</p>`}`;
}

function renderEntry({ kind, text }: Entry): Markup {
  return markup`<div class="entry ${kind}"><span class="muted">${kind}</span><pre>${truncateMiddle(text.trimEnd(), DISPLAY_LIMITS.entryCharacters)}</pre></div>`;
}

function renderRequest(request: LoggedRequest): Markup {
  const { method, path, operation, status, refused, actor, requestBody, responseBody } = request;
  const bodies = [requestBody, responseBody]
    .filter(Boolean)
    .map((body) => markup`<pre>${truncateText(body, DISPLAY_LIMITS.valueCharacters)}</pre>`);
  return markup`<details class="request"><summary><b>${method}</b><span>${operation || truncateText(path, 120)}</span>${actor && markup`<span class="chip actor">by ${actor}</span>`}
<span class="status ${refused ? "failed" : "passed"}">${status}${refused && " rejected"}</span></summary><pre>${truncateText(path, DISPLAY_LIMITS.valueCharacters)}</pre>${bodies}</details>`;
}

/** Omits the middle of a list that has more than `max` items. */
function renderLimitedList<Item>(items: Item[], max: number, renderItem: (item: Item) => Markup): Markup {
  if (items.length <= max) return markup`${items.map(renderItem)}`;
  const gap = markup`<p class="muted omitted">${items.length - max} more are in the transcript's file.</p>`;
  return markup`${items.slice(0, max / 2).map(renderItem)}${gap}${items.slice(-max / 2).map(renderItem)}`;
}
