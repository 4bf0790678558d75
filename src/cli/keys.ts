import { InputError } from "../protocol/input-error.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount, printNotice, printTable } from "./output.ts";

export async function createKey(name: string, options: ServerOptions): Promise<void> {
  const { id, key } = await withServer(options, (client) => client.createKey({ name }));
  printNotice(`Created the key ${id}. Save it now: it cannot be shown again.`);
  console.log(key);
}

export async function listKeys(options: ServerOptions & { json?: boolean }): Promise<void> {
  const { keys } = await withServer({ ...options, readOnly: true }, (client) => client.listKeys());
  if (options.json) return console.log(JSON.stringify(keys, null, 2));
  if (keys.length === 0) return printNotice("There are no keys.");
  const rows = keys.map((key) => [key.id, key.name, key.createdAt.toISOString(), key.revokedAt?.toISOString() ?? ""]);
  printTable([["ID", "NAME", "CREATED", "REVOKED"], ...rows]);
}

export async function revokeKey(
  idOrName: string,
  options: ServerOptions & { deleteEnvironments?: boolean },
): Promise<void> {
  await withServer({ ...options, readOnly: true }, async (client) => {
    const { id, name } = await client.revokeKey((await findKey(client, idOrName, "active")).id);
    console.log(`Revoked ${name} (${id})`);
    if (!options.deleteEnvironments) return;
    let environmentCount = 0;
    for (let hasMore = true; hasMore;) {
      const page = await client.deleteKeyEnvironments(id);
      environmentCount += page.environmentCount;
      hasMore = page.hasMore;
    }
    console.log(`Deleted ${formatCount(environmentCount, "environment")}`);
  });
}

/** @param preferredState Selects among keys with the same name. */
export async function findKey(
  client: AgentDiff,
  idOrName: string,
  preferredState: "active" | "revoked",
): Promise<{ id: string }> {
  const matches = (await client.listKeys()).keys.filter(({ id, name }) => id === idOrName || name === idOrName);
  const preferred = matches.filter(({ revokedAt }) => (revokedAt ? "revoked" : "active") === preferredState);
  const [key, otherKey] = preferred.length > 0 ? preferred : matches;
  if (!key) throw new InputError(`no key has the id or name "${idOrName}"`);
  if (otherKey) throw new InputError(`several keys are named "${idOrName}"; give the id that \`keys list\` shows`);
  return key;
}
