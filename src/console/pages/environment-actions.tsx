import type { VNode } from "preact";
import type { EnvironmentDetail } from "../activity/live.ts";
import { callPlatform } from "../api.ts";
import { shortenId } from "../format.ts";
import { getPagePath, withNavigation } from "../router.ts";
import { Action, DialogAction } from "../ui/actions.tsx";
import { formatServiceNames } from "../ui/labels.tsx";
import { ExtendAction } from "./expiry.tsx";

export function EnvironmentActions(props: { environment: EnvironmentDetail; onReset: () => void }): VNode {
  const { environmentId, parentId, checkpoints, services } = props.environment;
  const params = { id: environmentId };
  const subject = `${parentId ? "the fork" : "the environment"} ${shortenId(environmentId)}`;

  const reset = async ({ checkpointId }: Record<string, string>): Promise<void> => {
    await callPlatform("resetEnv", { params, body: { checkpointId: checkpointId || null } });
    props.onReset();
  };
  const fork = withNavigation(async () => {
    const { environments } = await callPlatform("forkEnv", { params, body: {} });
    return getPagePath("environment", environments[0]?.environmentId);
  });
  const save = withNavigation(async ({ name = "", description, override }: Record<string, string>) => {
    const body = { environmentId, name, description: description || null, replace: !!override };
    return getPagePath("template", (await callPlatform("createTemplateFromEnvironment", { body })).id);
  });
  const remove = withNavigation(async () => {
    await callPlatform("deleteEnv", { params });
    return getPagePath("environments");
  });

  return (
    <>
      <DialogAction label="Reset" title={`Reset ${subject}?`} run={reset}>
        <p>Its rows and its clock go back. Its URLs, runs and request log stay.</p>
        {parentId && (
          <p class="banner">
            This is a fork. Its parent, {shortenId(parentId)}, is not reset. Going back to the start also undoes the
            changes that the fork inherited.
          </p>
        )}
        <label hidden={checkpoints.length === 0}>
          Back to
          <select name="checkpointId">
            <option value="">The start</option>
            {checkpoints.map(({ checkpointId, name }) => (
              <option key={checkpointId} value={checkpointId}>
                {name ?? checkpointId}
              </option>
            ))}
          </select>
        </label>
      </DialogAction>
      <ExtendAction environment={props.environment} />
      <Action label="Fork" run={fork} />
      <DialogAction
        label="Save as template"
        title="Save the present rows as a template"
        overrideLabel="Replace the built-in template for my key"
        run={save}
      >
        <p class="muted">
          The template holds {formatServiceNames(services.map(({ service }) => service))}. A name that you have used
          gets its next version.
        </p>
        <label>
          Name
          <input name="name" required maxLength={300} autocomplete="off" />
        </label>
        <label>
          Description
          <input name="description" autocomplete="off" />
        </label>
      </DialogAction>
      <DialogAction label="Delete" title={`Delete ${subject}?`} tone="danger" run={remove}>
        <p>Its URLs stop working. The results of evaluated runs are kept, and open runs are abandoned.</p>
      </DialogAction>
    </>
  );
}
