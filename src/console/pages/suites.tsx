import type { VNode } from "preact";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { Suite, Test } from "../../protocol/suites.ts";
import { formatPercent, truncateText } from "../../protocol/text.ts";
import { callPlatform } from "../api.ts";
import { useIsOwner } from "../caller.ts";
import { containsWords, formatNumber, formatSource } from "../format.ts";
import { useResource } from "../resource.ts";
import { getPagePath, useQuery, withNavigation } from "../router.ts";
import { DialogAction } from "../ui/actions.tsx";
import { Ago, formatServiceNames, RepairedChip, SERVICE_LABELS } from "../ui/labels.tsx";
import { Facts, Heading, Loaded, Section } from "../ui/layout.tsx";
import { List, PagedList, SearchFilter, SelectFilter } from "../ui/lists.tsx";
import { CursorPager, PAGE_SIZE } from "../ui/paging.tsx";
import { LIST_POLL_MS, Totals } from "./runs.tsx";

export function SuitesPage(): VNode {
  const { search } = useQuery();
  const resource = useResource(() => callPlatform("listTestSuites"), []);
  const link = ({ id, name, description, shadowed }: Suite): VNode => (
    <>
      <a href={getPagePath("suite", id)}>{name}</a> {shadowed && <span class="chip warn">shadowed</span>}
      <small>{description}</small>
    </>
  );
  return (
    <>
      <Heading title="Suites" actions={<SearchFilter label="Search suites" />} />
      <Loaded resource={resource}>
        {({ testSuites }) => (
          <PagedList
            items={testSuites.filter(({ name, description }) => containsWords(search, name, description))}
            getKey={({ id }) => id}
            empty="No suite fits this search."
            columns={[
              ["Suite", link, "main"],
              ["Source", formatSource, "minor"],
              ["Tests", ({ testCount }) => formatNumber(testCount), "number"],
            ]}
          />
        )}
      </Loaded>
    </>
  );
}

export async function loadSuite(id: string): Promise<Suite> {
  const [suite] = (await callPlatform("listTestSuites", { query: { id } })).testSuites;
  if (!suite) throw new Error(`test suite not found: ${id}`);
  return suite;
}

export function SuitePage({ id }: { id: string }): VNode {
  return <Loaded resource={useResource(() => loadSuite(id), [id])}>{(suite) => <SuiteView suite={suite} />}</Loaded>;
}

function SuiteView({ suite }: { suite: Suite }): VNode {
  const { search, service, cursor } = useQuery();
  const query = { search, service, cursor, limit: PAGE_SIZE };
  const page = useResource(
    () => callPlatform("listTests", { params: { id: suite.id }, query }),
    [JSON.stringify(query)],
  );
  const remove = withNavigation(async () => {
    await callPlatform("deleteTestSuite", { params: { id: suite.id } });
    return getPagePath("suites");
  });
  const actions = useIsOwner(suite) && (
    <DialogAction label="Delete" title="Delete this suite?" tone="danger" run={remove}>
      <p>Its tests go with it, and the results of their runs are kept. This cannot be undone.</p>
    </DialogAction>
  );
  const filters = (
    <div class="actions">
      <SearchFilter label="Search tests" />
      <SelectFilter name="service" all="Any service" options={SERVICE_LABELS} />
    </div>
  );
  const link = ({ id, name, prompt }: Test): VNode => (
    <>
      <a href={getPagePath("test", id)}>{name}</a>
      <small>{truncateText(prompt, 300)}</small>
    </>
  );
  const facts = {
    Tests: formatNumber(suite.testCount),
    Source: formatSource(suite),
    Updated: <Ago time={suite.updated_at} />,
  };
  return (
    <>
      <Heading
        title={suite.name}
        badge={<RepairedChip suiteName={suite.name} />}
        parent={["Suites", getPagePath("suites")]}
        actions={actions}
      >
        <Facts of={facts} />
      </Heading>
      {suite.shadowed && (
        <p class="banner">This name resolves to another suite. Select this one by its id, {suite.id}.</p>
      )}
      {suite.description && <p class="description">{suite.description}</p>}
      <PassRates suiteId={suite.id} />
      <Section title="Tests" aside={filters}>
        <Loaded resource={page}>
          {({ tests, nextCursor }) => (
            <>
              <List
                items={tests}
                getKey={({ id }) => id}
                empty={suite.testCount > 0 ? "No test fits these filters." : "This suite has no tests."}
                columns={[
                  ["Test", link, "main"],
                  ["Id", ({ test_id }) => <code>{test_id}</code>, "minor"],
                  ["Service", (test) => formatServiceNames(test.templates.map((own) => own.service)), "minor"],
                ]}
              />
              <CursorPager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function PassRates({ suiteId }: { suiteId: string }): VNode {
  const resource = useResource(
    () => callPlatform("listRuns", { query: { suiteId, limit: 1 } }),
    [suiteId],
    () => LIST_POLL_MS,
  );
  const link = ({ agentName }: ResponseOf<"listRuns">["agents"][number]): VNode =>
    agentName ? <a href={getPagePath("runs", "", { suiteId, agentName })}>{agentName}</a> : <span>Unnamed agents</span>;
  return (
    <Section title="Pass rates" aside={<a href={getPagePath("runs", "", { suiteId })}>All runs of this suite</a>}>
      <Loaded resource={resource}>
        {({ totals, agents }) => (
          <>
            {totals.runs > 0 && <Totals totals={totals} />}
            <List
              items={agents}
              getKey={({ agentName }) => agentName ?? ""}
              empty="No runs yet."
              columns={[
                ["Agent", link, "main"],
                ["Runs", ({ runs }) => formatNumber(runs), "minor number"],
                [
                  "Passed",
                  ({ passed, failed }) => `${formatNumber(passed)}/${formatNumber(passed + failed)}`,
                  "number",
                ],
                ["Pass rate", ({ passRate }) => passRate !== null && formatPercent(passRate), "number"],
                ["Mean reward", ({ meanReward }) => meanReward?.toFixed(2), "minor number"],
              ]}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
