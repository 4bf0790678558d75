import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { SignedIn } from "../caller.ts";
import { getPagePath } from "../router.ts";
import { Copyable } from "../ui/labels.tsx";
import { Heading } from "../ui/layout.tsx";

/** Also shown instead of the list of runs, while that is empty. */
export function Welcome({ title = "Get started" }: { id?: string; title?: string }): VNode {
  const keyless = useContext(SignedIn)?.keyless;
  const code = `import { AgentDiff } from "agent-diff";

const client = new AgentDiff({ baseUrl: "${location.origin}" });

await client.withEnv({ templateService: "slack", templateName: "slack_default" }, async (env) => {
  await yourAgent(env.environmentUrl);
  await env.evaluate({ assertions: [{ diff_type: "added", entity: "messages" }] });
});`;
  return (
    <>
      <Heading title={title}>
        <p class="muted">
          A run gives an agent its own replica of a workplace API, and grades what it changed. There are three ways to
          make one.
          {!keyless && " For the last two, put your key in AGENT_DIFF_API_KEY."}
        </p>
      </Heading>
      <ol class="card flush steps">
        <li>
          <h2>Be the agent yourself</h2>
          <p>Open an environment, call it with curl, and watch the diff follow.</p>
          <a class="button primary" href={getPagePath("templates")}>
            Pick a template
          </a>
        </li>
        <li>
          <h2>Play a suite's reference solutions</h2>
          <p>This needs no model.</p>
          <Copyable
            name="the command"
            text={`npx agent-diff run --url ${location.origin} --suite "Slack Starter" --reference`}
          />
        </li>
        <li>
          <h2>Grade your own agent</h2>
          <Copyable name="the program" text={code} />
        </li>
      </ol>
    </>
  );
}
