import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LoggedRequest } from "../../protocol/environments.ts";
import type { Verdict } from "../../protocol/verdict.ts";
import { type ActivityData, useActivityModel } from "../activity/activity-model.ts";
import { DiffView } from "../activity/diff-view.tsx";
import { VerdictView } from "../activity/verdict-view.tsx";
import { callPlatform } from "../api.ts";
import { useDebouncedValue, useResource } from "../resource.ts";
import { getPagePath, withNavigation } from "../router.ts";
import { Action } from "../ui/actions.tsx";
import { CopyButton, Status } from "../ui/labels.tsx";
import { Empty, ErrorMessage, Loaded, Section } from "../ui/layout.tsx";
import { loadYaml } from "../ui/yaml.tsx";
import { NO_DIFF, type Run, RunHeading, useRun } from "./run-frame.tsx";
import { SaveTestAction } from "./save-test.tsx";

const DEBOUNCE_MS = 300;
const EXAMPLE = "assertions:\n  - diff_type: added\n    entity: messages\n    expected_count: 1\nclosedWorld: true";

const NO_REQUESTS: LoggedRequest[] = [];

type Spec = Record<string, unknown>;

/** The outcome of grading `text`. It is shown only while the editor has that text. */
interface Preview {
  text: string;
  graded?: { spec: Spec; verdict: Verdict };
  error?: Error;
}

/** Grades a draft against a run as it is typed, and saves nothing. */
export function SpecPage({ id }: { id: string }): VNode {
  const yaml = useResource(loadYaml, []);
  return (
    <Loaded resource={useRun(id)}>
      {(run) => (
        <>
          <RunHeading run={run} />
          <Loaded resource={yaml}>
            {(library) =>
              run.activity ? <Editor run={run} activity={run.activity} yaml={library} /> : <Empty>{NO_DIFF}</Empty>
            }
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

interface EditorProps {
  run: Run;
  activity: ActivityData;
  yaml: Awaited<ReturnType<typeof loadYaml>>;
}

function Editor({ run, activity, yaml: { readSpec, writeYaml } }: EditorProps): VNode {
  const { result, test, live } = run;
  const params = { id: result.runId };
  const original = result.expectedOutput ?? test?.expected_output;
  const [text, setText] = useDraft(result.runId, () => (original ? writeYaml(original) : ""));
  const settled = useDebouncedValue(text, DEBOUNCE_MS);
  const preview = useResource(async (): Promise<Preview> => {
    if (settled.trim() === "") return { text: settled };
    try {
      const spec = readSpec(settled);
      const verdict = await callPlatform("previewRun", { params, body: { expectedOutput: spec } });
      return { text: settled, graded: { spec, verdict } };
    } catch (error) {
      return { text: settled, error: error as Error };
    }
  }, [settled, activity.diff]);
  const isCurrent = preview.data?.text === text;
  const { graded, error } = (isCurrent && preview.data) || {};
  const verdict = graded?.verdict;
  // This page has no timeline for a row to link to.
  const model = useActivityModel({ ...activity, requests: NO_REQUESTS }, verdict?.sideEffects);

  const [replaced, setReplaced] = useState<string>();
  const replace = (spec: Spec): void => {
    setReplaced(text);
    setText(writeYaml(spec));
  };
  const edit = (typed: string): void => {
    setReplaced(undefined);
    setText(typed);
  };
  const draft = async (): Promise<void> => replace((await callPlatform("draftSpec", { params })).expectedOutput);
  const evaluate = withNavigation(async () => {
    await callPlatform("evaluateRun", { body: { runId: result.runId, expectedOutput: readSpec(text) } });
    return getPagePath("run", result.runId);
  });

  const tools = (
    <div class="actions">
      {replaced && <Action label="Undo" run={async () => edit(replaced)} />}
      {original && <Action label="Restore" run={async () => replace(original)} />}
      <Action label="Draft from the diff" run={draft} />
    </div>
  );
  return (
    <div class="split even">
      <Section title="Spec" aside={tools}>
        <textarea
          class="editor"
          aria-label="Spec, in YAML or JSON"
          spellcheck={false}
          autocapitalize="off"
          placeholder={EXAMPLE}
          value={text}
          onInput={(event) => edit(event.currentTarget.value)}
        />
        <div class="actions">
          <span class="muted hint">YAML or JSON. Editing saves nothing.</span>
          {graded && <CopyButton label="Copy as JSON" text={() => JSON.stringify(graded.spec, null, 2)} />}
          {graded && <SaveTestAction run={run} spec={graded.spec} />}
          {graded && live && <Action label="Evaluate and store" tone="primary" run={evaluate} />}
        </div>
        {live && test && text !== writeYaml(test.expected_output) && (
          <p class="muted">A result that is stored with an edited spec does not count as a result of the test.</p>
        )}
      </Section>
      <div class="stack">
        <Section title="Preview" aside={verdict && <Score verdict={verdict} />}>
          {!isCurrent && (
            <p class="card empty" role="status">
              Grading…
            </p>
          )}
          {error && <ErrorMessage error={error} retry={preview.reload} />}
          {verdict && <VerdictView grading={verdict} model={model} />}
          {isCurrent && text.trim() === "" && <Empty>Write a spec, or draft one from the diff.</Empty>}
        </Section>
        <DiffView model={model} grading={verdict} empty="Nothing changed." />
      </div>
    </div>
  );
}

function Score({ verdict: { passed, score, reward } }: { verdict: Verdict }): VNode {
  return (
    <span class="tally" role="status">
      <Status status={passed ? "passed" : "failed"} />
      <span class="muted">
        {score.passed}/{score.total} assertions · reward {reward.toFixed(2)}
      </span>
    </span>
  );
}

/** Text state that is kept in `sessionStorage`, so that it survives reloads and navigation. */
function useDraft(runId: string, initial: () => string): [string, (text: string) => void] {
  const name = `agent-diff.draft.${runId}`;
  const [text, setText] = useState(() => sessionStorage.getItem(name) ?? initial());
  const keep = (edited: string): void => {
    setText(edited);
    try {
      sessionStorage.setItem(name, edited);
    } catch {
      // The storage quota is exceeded. Remove the older draft, so that it is not restored instead.
      sessionStorage.removeItem(name);
    }
  };
  return [text, keep];
}
