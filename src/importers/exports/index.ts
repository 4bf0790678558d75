// Converts other programs' exports into one template, with a part for each service.
import { InputError } from "../../protocol/input-error.ts";
import type { NoticeHandler, Source } from "../sources.ts";
import type { Anonymizer } from "./anonymizer.ts";
import { type Account, type ConvertedService, type Converter, ExportContext, type ExportOptions } from "./context.ts";
import type { DetectedExports } from "./detect.ts";
import { convertToBox, convertToDrive } from "./file-trees.ts";
import { convertLinearExport } from "./linear.ts";
import { convertSlackExport } from "./slack.ts";

/** In this order, each finds the people that it needs from the earlier ones. The large parsers load on first use. */
const CONVERTERS: Record<string, Converter> = {
  slack: convertSlackExport,
  gmail: async (...input) => (await import("./mail.ts")).convertMailboxes(...input),
  calendar: async (...input) => (await import("./calendar.ts")).convertCalendars(...input),
  linear: convertLinearExport,
  sheets: async (...input) => (await import("./spreadsheets.ts")).convertSpreadsheets(...input),
  box: convertToBox,
  drive: convertToDrive,
};

const MAX_LISTED_WORDS = 10;

/** Returns a private template source for each service. */
export async function convertExports(
  { filesByService, skippedCount }: DetectedExports,
  { name, clock, ...options }: ExportOptions & { name: string; clock?: string },
  onNotice: NoticeHandler,
): Promise<Source[]> {
  const context = new ExportContext(options);
  const { user, anonymizer } = options;
  const converted = new Map<string, ConvertedService>();
  for (const [service, convert] of Object.entries(CONVERTERS)) {
    const files = filesByService.get(service);
    if (!files) continue;
    const result = await convert(files, context);
    converted.set(service, result);
    anonymizer?.addAddressesIn(result.tables);
    // A mailbox or a calendar says better than Slack whose export this is.
    const hasPersonalExport = service === "slack" && (filesByService.has("gmail") || filesByService.has("calendar"));
    context.ownerEmail ??= (
      user ? findAccount(result, user) : hasPersonalExport ? undefined : result.accounts[0]
    )?.email;
  }
  if (user && ![...converted.values()].some((result) => findAccount(result, user))) {
    throw new InputError(`--user "${user}" is not the address, id or name of anyone in the export`);
  }

  const sources = Array.from(converted, ([service, result]): Source => {
    const account = findAccount(result, context.ownerEmail ?? "") ?? result.accounts[0];
    if (account)
      onNotice(`In ${service}, the agent acts as ${anonymizer?.anonymizeText(account.email) ?? account.email}`);
    const tables = anonymizer?.anonymizeValue(result.tables) ?? result.tables;
    const document = { service, name, clock, visibility: "private", defaultUser: account?.id, tables };
    return { path: `the ${service} export`, root: ".", kind: "template", document };
  });
  context.recordOmission("files of no known format", skippedCount);
  for (const [description, count] of context.omissions) onNotice(`Left out ${description}: ${count}`);
  if (anonymizer) for (const line of describeAnonymization(anonymizer)) onNotice(line);
  return sources;
}

function findAccount({ accounts }: ConvertedService, query: string): Account | undefined {
  const expected = query.toLowerCase();
  return accounts.find(({ id, email, names = [] }) =>
    [id, email, ...names].some((text) => text?.toLowerCase() === expected),
  );
}

function describeAnonymization({ names, phoneNumberCount }: Anonymizer): string[] {
  const words = [...names.ambiguousWordCounts]
    .sort(([, first], [, second]) => second - first)
    .slice(0, MAX_LISTED_WORDS);
  const wordList = words.map(([word, count]) => `${word} (${count})`).join(", ");
  return [
    `Anonymized every address, and the ${names.size} names and handles of the people that the export lists`,
    ...(wordList ? [`Not replaced where they read as ordinary words: ${wordList}`] : []),
    `Not found by --anonymize: other people's names, nicknames, misspellings, companies, postal addresses and telephone numbers (${phoneNumberCount} seen)`,
  ];
}
