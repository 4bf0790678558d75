import type { VNode } from "preact";
import type { Template, TemplateDetail } from "../../protocol/templates.ts";
import { callPlatform } from "../api.ts";
import { useIsOwner } from "../caller.ts";
import { containsWords, formatNumber, formatSource } from "../format.ts";
import { useResource } from "../resource.ts";
import { getPagePath, useQuery, withNavigation } from "../router.ts";
import { NamedUser } from "../tables/names.tsx";
import { Action, DialogAction } from "../ui/actions.tsx";
import { Ago, Copyable, formatServiceNames, SERVICE_LABELS } from "../ui/labels.tsx";
import { Empty, Facts, Heading, Loaded, Section } from "../ui/layout.tsx";
import { PagedList, SearchFilter, SelectFilter } from "../ui/lists.tsx";
import { ServiceViews } from "../views/service-views.tsx";
import { openEnvironment } from "./environments.tsx";

/** A template with its parts, one for each service. */
type WholeTemplate = Template & { parts: Template[] };

const countRows = ({ parts }: WholeTemplate): number =>
  parts.flatMap(({ rowCounts }) => Object.values(rowCounts)).reduce((sum, rows) => sum + rows, 0);
const listServices = ({ parts }: WholeTemplate): string[] => parts.map(({ service }) => service);

function groupParts(templates: Template[]): WholeTemplate[] {
  const groups = Map.groupBy(templates, ({ owner, name, schemaName }) => JSON.stringify([owner, name, schemaName]));
  return Array.from(groups.values(), (parts) => ({ ...(parts[0] as Template), parts }));
}

function TryIt({ template, tone }: { template: Template; tone?: "primary" }): VNode {
  const open = withNavigation(async () => {
    const { envId } = await openEnvironment({ templateId: template.id });
    return getPagePath("environment", envId);
  });
  return <Action label="Try it" tone={tone} run={open} />;
}

export function TemplatesPage(): VNode {
  const { search, service } = useQuery();
  const resource = useResource(() => callPlatform("listTemplates"), []);
  const matchesFilter = (template: WholeTemplate): boolean =>
    (!service || listServices(template).includes(service)) &&
    containsWords(search, template.name, template.description);
  const filters = (
    <>
      <SearchFilter label="Search templates" />
      <SelectFilter name="service" all="Any service" options={SERVICE_LABELS} />
    </>
  );
  const link = ({ id, name, description }: Template): VNode => (
    <>
      <a href={getPagePath("template", id)}>{name}</a>
      <small>{description}</small>
    </>
  );
  return (
    <>
      <Heading title="Templates" actions={filters} />
      <Loaded resource={resource}>
        {({ templates }) => (
          <PagedList
            items={groupParts(templates).filter(matchesFilter)}
            getKey={({ id }) => id}
            empty="No template fits these filters."
            columns={[
              ["Template", link, "main"],
              ["Services", (template) => formatServiceNames(listServices(template)), "minor"],
              ["Version", ({ version }) => version, "minor"],
              ["Source", formatSource, "minor"],
              ["Rows", (template) => formatNumber(countRows(template)), "minor number"],
              ["", (template) => <TryIt template={template} />, "control"],
            ]}
          />
        )}
      </Loaded>
    </>
  );
}

export function TemplatePage({ id }: { id: string }): VNode {
  const resource = useResource(() => callPlatform("getTemplate", { params: { id } }), [id]);
  return <Loaded resource={resource}>{(template) => <TemplateView template={template} />}</Loaded>;
}

function TemplateView({ template }: { template: TemplateDetail }): VNode {
  const { id, name, description, version, versions, parts, suites, clock, builtIn, createdAt } = template;
  const actions = (
    <>
      {useIsOwner(template) && <DeleteAction template={template} />}
      <TryIt template={template} tone="primary" />
    </>
  );
  const facts = {
    Services: formatServiceNames(listServices(template)),
    Source: formatSource(template),
    Version: version,
    "Acting as":
      parts.some(({ defaultUser }) => defaultUser) &&
      parts.map(
        ({ id: templateId, service, defaultUser }) =>
          defaultUser && <NamedUser key={service} source={{ templateId }} service={service} userId={defaultUser} />,
      ),
    Clock: clock,
    Created: !builtIn && <Ago time={createdAt} />,
  };
  const [newest] = versions;
  const filledTables = parts.flatMap(({ service, rowCounts }) =>
    Object.entries(rowCounts)
      .filter(([, rowCount]) => rowCount > 0)
      .map(([table, rowCount]) => ({ table: parts.length > 1 ? `${service}.${table}` : table, rowCount })),
  );
  return (
    <>
      <Heading title={name} parent={["Templates", getPagePath("templates")]} actions={actions}>
        <Facts of={facts} />
      </Heading>
      {newest && newest.id !== id && (
        <p class="banner">
          This is an older version. The newest is <a href={getPagePath("template", newest.id)}>{newest.version}</a>.
        </p>
      )}
      {description && <p class="description">{description}</p>}
      <PartViews parts={parts} />
      <Section title="Use it">
        <Copyable name="the call" text={`await client.initEnv({ templateId: "${id}" });`} />
      </Section>
      {versions.length > 1 && (
        <Section title="Versions">
          <LinkList page="template" links={versions.map((other) => [other.id, other.version])} currentId={id} />
        </Section>
      )}
      {suites.length > 0 && (
        <Section title="Used by">
          <LinkList page="suite" links={suites.map((suite) => [suite.id, suite.name])} />
        </Section>
      )}
      <Section title="Rows" aside={<span class="muted tally">{formatNumber(countRows(template))}</span>}>
        {filledTables.length === 0 ? (
          <Empty>Every table is empty.</Empty>
        ) : (
          <dl class="card counts">
            {filledTables.map(({ table, rowCount }) => (
              <div key={table}>
                <dt>{table}</dt>
                <dd>{formatNumber(rowCount)}</dd>
              </div>
            ))}
          </dl>
        )}
      </Section>
    </>
  );
}

/** Each part is a template with an id of its own. */
function PartViews({ parts }: { parts: Template[] }): VNode {
  const { service } = useQuery();
  const selected = parts.find((part) => part.service === service) ?? parts[0];
  return <ServiceViews source={{ templateId: selected?.id }} services={parts.map((part) => part.service)} />;
}

interface LinkListProps {
  page: "template" | "suite";
  links: [id: string, label: string][];
  currentId?: string;
}

function LinkList({ page, links, currentId }: LinkListProps): VNode {
  return (
    <p class="card links">
      {links.map(([id, label]) => (
        <a key={id} href={getPagePath(page, id)} aria-current={id === currentId ? "page" : undefined}>
          {label}
        </a>
      ))}
    </p>
  );
}

function DeleteAction({ template: { id, name, version, parts } }: { template: TemplateDetail }): VNode {
  const remove = withNavigation(async ({ override }: Record<string, string>) => {
    await callPlatform("deleteTemplate", { params: { id }, query: { allParts: true, force: !!override } });
    return getPagePath("templates");
  });
  const services = parts.filter((part) => part.version === version).map(({ service }) => service);
  return (
    <DialogAction
      label="Delete"
      title={`Delete ${name} ${version}?`}
      tone="danger"
      overrideLabel="Delete it although suites use it"
      run={remove}
    >
      <p>No new environment can start from this version ({formatServiceNames(services)}). This cannot be undone.</p>
    </DialogAction>
  );
}
