import type { VNode } from "preact";
import type { Test } from "../../protocol/suites.ts";
import { callPlatform } from "../api.ts";
import { useResource } from "../resource.ts";
import { getPagePath, withNavigation } from "../router.ts";
import { Action } from "../ui/actions.tsx";
import { RepairedChip } from "../ui/labels.tsx";
import { Facts, Heading, Loaded, Section } from "../ui/layout.tsx";
import { Yaml } from "../ui/yaml.tsx";
import { openEnvironment } from "./environments.tsx";
import { FilteredRuns } from "./runs.tsx";
import { loadSuite } from "./suites.tsx";

export function TestPage({ id }: { id: string }): VNode {
  const resource = useResource(() => callPlatform("getTest", { params: { id } }), [id]);
  return <Loaded resource={resource}>{(test) => <TestView test={test} />}</Loaded>;
}

function TestView({ test }: { test: Test }): VNode {
  const tryIt = withNavigation(async () => getPagePath("run", (await openEnvironment({ testId: test.id })).runId));
  const suiteName = useResource(() => loadSuite(test.suite_id), [test.suite_id]).data?.name;
  const tags = Object.entries(test.tags).map(([name, value]) => `${name}=${value}`);
  const facts = {
    Id: test.test_id && (
      <a href={getPagePath("runs", "", { test_id: test.test_id })} title="Its runs in every suite">
        {test.test_id}
      </a>
    ),
    Template: [...new Set(test.templates.map(({ template }) => template))].join(", "),
    "Acting as": test.templates.flatMap(({ user }) => user ?? []).join(", "),
    Clock: test.clock,
    Tags: tags.join(", "),
  };
  const documents = Object.entries({
    Spec: test.expected_output,
    "Reference solution": test.solution?.length && test.solution,
    "Reference answer": test.answer,
    Setup: test.setup,
    Actors: test.actors,
    Requester: test.user,
    "System prompt": test.system_prompt,
    "Near misses": test.near_misses.length && test.near_misses,
  }).filter(([, value]) => value);
  return (
    <>
      <Heading
        title={test.name}
        badge={<RepairedChip suiteName={suiteName} />}
        parent={[suiteName ?? "Suite", getPagePath("suite", test.suite_id)]}
        actions={<Action label="Try it" tone="primary" run={tryIt} />}
      >
        <Facts of={facts} />
      </Heading>
      <blockquote class="prompt">{test.prompt}</blockquote>
      <div class={documents.length > 1 ? "split even" : undefined}>
        {documents.map(([title, value]) => (
          <Section key={title} title={title}>
            {typeof value === "string" ? <p class="card answer">{value}</p> : <Yaml of={value} />}
          </Section>
        ))}
      </div>
      <Section title="Runs">
        <FilteredRuns testId={test.id} />
      </Section>
    </>
  );
}
