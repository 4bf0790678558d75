// Validates the options of `import` that concern other programs' exports.
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, parse, resolve } from "node:path";
import { Anonymizer } from "../importers/exports/anonymizer.ts";
import type { ExportOptions } from "../importers/exports/context.ts";
import type { DetectedExports } from "../importers/exports/detect.ts";
import type { SeedOptions } from "../importers/seeds.ts";
import { InputError } from "../protocol/input-error.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { ApiError } from "../sdk/errors.ts";

export interface ExportFlags extends SeedOptions {
  anonymize?: boolean;
  since?: string;
  data: string;
  dryRun?: boolean;
}

type ServerOperations = Pick<ExportOptions, "stageFile" | "isValidSeed">;

const KEY_FILE = "anonymization.key";

/** Returns undefined if no path is an export. */
export async function resolveExportOptions(
  paths: string[],
  { filesByService, otherPaths }: DetectedExports,
  flags: ExportFlags,
): Promise<(Omit<ExportOptions, keyof ServerOperations> & { name: string; clock?: string }) | undefined> {
  const { anonymize, since, user, clock, service } = flags;
  const [firstPath, secondPath] = paths.filter((path) => !otherPaths.includes(path));
  if (anonymize && otherPaths.length > 0) {
    throw new InputError(`--anonymize applies only to exports, and "${otherPaths[0]}" is none; import it separately`);
  }
  if (firstPath === undefined) {
    if (since !== undefined) throw new InputError("--since applies only to exports, and no path is one");
    return undefined;
  }
  if (service !== undefined && !filesByService.has(service)) {
    throw new InputError(
      `--service is ${service}, but the paths are exports for: ${[...filesByService.keys()].join(", ")}`,
    );
  }
  // A file's name is often a person's.
  if (flags.name === undefined && (anonymize || secondPath !== undefined))
    throw new InputError("give the template a --name");
  const name = flags.name ?? parse(resolve(firstPath)).name;
  const anonymizer = anonymize ? new Anonymizer(await readOrCreateKey(flags)) : undefined;
  return { name, user, clock, anonymizer, since: since === undefined ? undefined : parseDate(since) };
}

export function bindServerOperations(client: AgentDiff): ServerOperations {
  return {
    stageFile: (bytes) => client.stageFile(bytes),
    isValidSeed: (service, tables) =>
      client.importBundle({ templates: [{ service, name: "export", tables }], dryRun: true }).then(
        () => true,
        (error) => (error instanceof ApiError && error.status === 400 ? false : Promise.reject(error)),
      ),
  };
}

function parseDate(text: string): Date {
  try {
    return new Date(Temporal.PlainDate.from(text).toZonedDateTime("UTC").epochMilliseconds);
  } catch {
    throw new InputError(`--since is "${text}"; expected a date such as 2027-01-31`);
  }
}

/** Without a secret, anyone could compute the pseudonym of a name that they guess. */
async function readOrCreateKey({ data, dryRun }: ExportFlags): Promise<Uint8Array> {
  const path = join(data, KEY_FILE);
  if (existsSync(path)) return readFile(path);
  const key = Buffer.from(randomBytes(32).toString("hex"));
  if (dryRun) return key;
  await mkdir(data, { recursive: true });
  await writeFile(path, key, { mode: 0o600, flag: "wx" });
  return key;
}
