import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { RequestOf } from "../../protocol/routes.ts";
import { callPlatform } from "../api.ts";
import { SignedIn } from "../caller.ts";
import { useResource } from "../resource.ts";
import { getPagePath, withNavigation } from "../router.ts";
import { DialogAction } from "../ui/actions.tsx";
import { Loaded } from "../ui/layout.tsx";
import type { Run } from "./run-frame.tsx";

type TestItem = RequestOf<"createTests">["tests"][number];

/** Saves `spec` as a new test that starts as the run's environment did. */
export function SaveTestAction({ run, spec }: { run: Run; spec: Record<string, unknown> }): VNode {
  const save = withNavigation(
    async ({ suiteId, suiteName = "", name = "", test_id, prompt }: Record<string, string>) => {
      const tests = [
        { ...getTestEnvironment(run), name, test_id: test_id?.trim() || null, prompt, expectedOutput: spec },
      ];
      if (!suiteId) {
        const { id } = await callPlatform("createTestSuite", { body: { name: suiteName, tests } });
        return getPagePath("suite", id);
      }
      const created = await callPlatform("createTests", { params: { id: suiteId }, body: { tests } });
      return getPagePath("test", created.tests[0]?.id);
    },
  );
  return (
    <DialogAction label="Save as test" title="Save this spec as a test" run={save}>
      <p class="muted">The test starts from the run's templates, without any change made before the run's start.</p>
      <SuiteFields />
      <label>
        Name
        <input name="name" required maxLength={300} autocomplete="off" defaultValue={run.result.testName ?? ""} />
      </label>
      <label>
        test_id (optional)
        <input name="test_id" maxLength={300} autocomplete="off" />
      </label>
      <label>
        Prompt
        <textarea name="prompt" required rows={4} defaultValue={run.result.prompt ?? run.test?.prompt} />
      </label>
    </DialogAction>
  );
}

function SuiteFields(): VNode {
  const owner = useContext(SignedIn)?.owner;
  const resource = useResource(() => callPlatform("listTestSuites"), []);
  const [suiteId, setSuiteId] = useState("");
  return (
    <>
      <Loaded resource={resource}>
        {({ testSuites }) => (
          <label>
            Suite
            <select name="suiteId" value={suiteId} onChange={({ currentTarget }) => setSuiteId(currentTarget.value)}>
              <option value="">A new suite</option>
              {testSuites
                .filter((suite) => suite.owner === owner)
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </select>
          </label>
        )}
      </Loaded>
      {!suiteId && (
        <label>
          The new suite's name
          <input name="suiteName" required maxLength={300} autocomplete="off" />
        </label>
      )}
    </>
  );
}

function getTestEnvironment({ result, test, live }: Run): Partial<TestItem> {
  const userIds = live?.environment.services.map(({ userId }) => userId) ?? result.userIds;
  const sources =
    test?.templates ??
    result.services.map((service, index) => ({ service, template: result.templateNames[index] as string, user: null }));
  const templates = sources.map(({ service, template, user }, index) => ({
    template: result.templateNames.includes(template) ? `${service}:${template}` : template,
    user: userIds?.[index] ?? user,
  }));
  const { setup, actors, user, system_prompt } = test ?? {};
  return {
    templates,
    setup,
    actors,
    user,
    system_prompt,
    clock: live?.environment.clock ?? result.clock ?? test?.clock,
  };
}
