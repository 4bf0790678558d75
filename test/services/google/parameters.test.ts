import { describe, test } from "vitest";
import { hasShared } from "../../support/shared.ts";
import { readGoogleSpec } from "../../support/vendor-specs/google.ts";
import { expectNoIgnoredParameters } from "../../support/vendor-specs/walk.ts";

const createStep = (method, path, json?, query?) => ({ method, path, json, query });

const ME = "/gmail/v1/users/me";
const MESSAGE = `${ME}/messages/19a0000000000000`;
const raw = Buffer.from("To: a@example.com\r\nDate: 1 Jan 2020 00:00 +0000\r\n\r\nHi").toString("base64url");
const color = { textColor: "#000000", backgroundColor: "#ffffff" };
const alias = "alias@elsewhere.example";

const gmail = {
  samples: [
    ["messages.get", { path: MESSAGE, query: { format: "metadata" } }],
    ["threads.get", { path: `${ME}/threads/19a0000000000000`, query: { format: "metadata" } }],
    ["messages.list", { path: `${ME}/messages` }, createStep("POST", `${MESSAGE}/trash`)],
    ["threads.list", { path: `${ME}/threads` }, createStep("POST", `${ME}/threads/19a0000000000000/trash`)],
    ["messages.insert", createStep("POST", `${ME}/messages`, { raw })],
    ["messages.import", createStep("POST", `${ME}/messages/import`, { raw })],
    ["labels.create", createStep("POST", `${ME}/labels`, { name: "New", color })],
    ["labels.update", createStep("PUT", `${ME}/labels/Label_1`, { name: "New", color })],
    ["labels.patch", createStep("PATCH", `${ME}/labels/Label_1`, { color })],
    [
      "history.list",
      { path: `${ME}/history`, query: { startHistoryId: "{{token}}" } },
      { path: `${ME}/profile`, save: { token: "historyId" } },
      createStep("POST", `${MESSAGE}/trash`),
      createStep("POST", `${MESSAGE}/untrash`),
    ],
    [
      "settings.filters.create",
      createStep("POST", `${ME}/settings/filters`, { criteria: { size: 5 }, action: { addLabelIds: ["STARRED"] } }),
    ],
    ["settings.sendAs.update", createStep("PUT", `${ME}/settings/sendAs/${alias}`, {})],
  ],
  exemptions: [
    [/ json\.(message\.)?(id|historyId|internalDate|payload\..*|sizeEstimate|snippet)$/, "The server derives these"],
    [/^labels\.\w+ json\.(type|\w+Total|\w+Unread)$/, "The server derives these"],
    [/^(drafts\.\w+|messages\.send) json\.(message\.)?labelIds$/, "Gmail sets the labels of drafts and sent messages"],
    [/^settings\.sendAs\.(update|patch) json\.sendAsEmail$/, "The address cannot be changed"],
    [/ query\.neverMarkSpam$|^drafts\.list query\.includeSpamTrash$/, "Nothing is marked as spam"],
  ],
};

const FILES = "/drive/v3/files";
const COMMENT = `${FILES}/notes/comments/comment0`;
const ALL_FIELDS = { fields: "*" };
const permission = { type: "user", emailAddress: "user2@bench.example", role: "reader" };
const addExpiringPermission = {
  ...createStep("POST", `${FILES}/document1/permissions`, { ...permission, expirationTime: "2027-04-01T00:00:00Z" }),
  save: { permission: "id" },
};

const drive = {
  samples: [
    ["files.copy", createStep("POST", `${FILES}/notes/copy`, { mimeType: "application/vnd.google-apps.document" })],
    ["permissions.create", createStep("POST", `${FILES}/notes/permissions`, permission, { emailMessage: "Hello" })],
    ["files.update", createStep("PATCH", `${FILES}/document1`, {}, { removeParents: "folder0" })],
    ["permissions.create", createStep("POST", `${FILES}/notes/permissions`, { ...permission, role: "owner" })],
    [
      "permissions.update",
      createStep("PATCH", `${FILES}/document1/permissions/{{permission}}`, { role: "reader" }),
      addExpiringPermission,
    ],
    [
      "permissions.update",
      createStep("PATCH", `${FILES}/document1/permissions/{{permission}}`, { role: "owner" }),
      addExpiringPermission,
    ],
    ...[
      ["comments.get", COMMENT, COMMENT],
      ["comments.list", `${FILES}/notes/comments`, COMMENT],
      ["replies.get", `${COMMENT}/replies/reply0`, `${COMMENT}/replies/reply0`],
      ["replies.list", `${COMMENT}/replies`, `${COMMENT}/replies/reply0`],
    ].map(([name, path, deleted]) => [name, { path, query: ALL_FIELDS }, createStep("DELETE", deleted)]),
    [
      "changes.list",
      { path: "/drive/v3/changes", query: { pageToken: "{{token}}" } },
      { path: "/drive/v3/changes/startPageToken", save: { token: "startPageToken" } },
      createStep("DELETE", `${FILES}/notes`),
      createStep("PATCH", `${FILES}/document40`, { name: "Shared" }),
    ],
  ],
  exemptions: [
    [/^drives\.list | query\.\w*(AllDrives|TeamDrive|CorpusRemovals)/, "There are no shared drives"],
    [/ query\.enforce(SingleParent|ExpansiveAccess)$/, "Google documents these as deprecated"],
    [
      / query\.(includePermissionsForView|acknowledgeAbuse|ignoreDefaultVisibility)$/,
      "No file is published or flagged, and the domain has no default visibility",
    ],
    [/ query\.useContentAsIndexableText$/, "Text content is always searchable"],
    [/^files\.update query\.keepRevisionForever$/, "It applies to an upload, which is not a JSON request"],
    [/^comments\.create json\.quotedFileContent\.mimeType$/, "Quoted text is always returned as text/html"],
    [/^permissions\.create query\.moveToNewOwnersRoot$/, "It applies to the transfer of a file in a folder"],
    [/\.watch (query\.|json\.(kind|resource))|^channels\.stop json\./, "These are not used by a channel"],
    [/ json\.(modifiedByMe|sharedWithMe|trashed)Time$|^(comments|replies|revisions).* json\.\w+Time$/, "Server-set"],
    [
      /^files\.(copy|update) json\.shortcutDetails|^comments\.update json\.(anchor|quoted)|^replies\.update json\.action/,
      "Set only on creation",
    ],
  ],
};

const SHEET = "/v4/spreadsheets/large";
const gridFilter = {
  gridRange: { sheetId: 0, startRowIndex: 1, endRowIndex: 5, startColumnIndex: 1, endColumnIndex: 4 },
};
const locationFilter = {
  developerMetadataLookup: { metadataLocation: { sheetId: 0 }, locationMatchingStrategy: "EXACT_LOCATION" },
};
const dateWrite = { valueInputOption: "USER_ENTERED", includeValuesInResponse: true };
const unformatted = { responseValueRenderOption: "UNFORMATTED_VALUE" };
const values = [["2026-01-31", "a"]];
const writeDate = createStep("PUT", `${SHEET}/values/Data!B2`, { values }, dateWrite);
const readUnformatted = { valueRenderOption: "UNFORMATTED_VALUE" };

const sheets = {
  samples: [
    ...[gridFilter, locationFilter, { gridRange: { sheetId: 99 } }].flatMap((filter) => [
      [
        "getByDataFilter",
        createStep("POST", `${SHEET}:getByDataFilter`, { dataFilters: [filter], includeGridData: true }),
      ],
      ["developerMetadata.search", createStep("POST", `${SHEET}/developerMetadata:search`, { dataFilters: [filter] })],
      [
        "values.batchClearByDataFilter",
        createStep("POST", `${SHEET}/values:batchClearByDataFilter`, { dataFilters: [filter] }),
      ],
    ]),
    ["values.get", { path: `${SHEET}/values/Data!B2`, query: readUnformatted }, writeDate],
    [
      "values.batchGet",
      { path: `${SHEET}/values:batchGet`, query: { ranges: "Data!B2", ...readUnformatted } },
      writeDate,
    ],
    [
      "values.batchGetByDataFilter",
      createStep("POST", `${SHEET}/values:batchGetByDataFilter`, { dataFilters: [gridFilter], ...readUnformatted }),
      writeDate,
    ],
    ["values.update", { ...writeDate, query: { ...dateWrite, ...unformatted } }],
    [
      "values.append",
      createStep("POST", `${SHEET}/values/Data!A1:append`, { values }, { ...dateWrite, ...unformatted }),
    ],
    [
      "values.batchUpdate",
      createStep("POST", `${SHEET}/values:batchUpdate`, {
        ...dateWrite,
        ...unformatted,
        data: [{ range: "Data!B2", values }],
      }),
    ],
    [
      "values.batchUpdateByDataFilter",
      createStep("POST", `${SHEET}/values:batchUpdateByDataFilter`, {
        ...dateWrite,
        ...unformatted,
        data: [{ dataFilter: gridFilter, values }],
      }),
    ],
  ].map(([name, ...steps]) => [`spreadsheets.${name}`, ...steps]),
  exemptions: [[/\.excludeTablesInBandedRanges$/, "There are no tables"]],
};

/** Their bodies have thousands of nested fields, most of which apply only in combination. */
const UNTESTED_METHODS = ["spreadsheets.create", "spreadsheets.batchUpdate"];

describe.skipIf(!hasShared)("each parameter in the discovery document has an effect or is rejected", () => {
  test.for(Object.entries({ gmail, drive, sheets }))("%s", { timeout: 300_000 }, async ([service, options]) => {
    const { workload } = await import(`../../support/workloads/${service}.ts`);
    const spec = [...readGoogleSpec(service)].filter(([name]) => !UNTESTED_METHODS.includes(name));
    const samples = options.samples.map(([name, step, ...setup]) => ({ name, step, setup }));
    await expectNoIgnoredParameters({ ...options, workload, spec, samples });
  });
});
