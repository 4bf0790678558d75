import { describe, expect, it } from "vitest";
import { BUDGET, expectError, FINANCE, INBOX, INVOICE, openBox, openSeed, PLAN, TOMAS, withFields } from "./support.ts";

const FROM = "enterprise_100000.invoiceRecord";
const fields = [
  { type: "string", key: "vendor", displayName: "Vendor" },
  { type: "float", key: "amount", displayName: "Amount" },
  { type: "date", key: "due", displayName: "Due" },
  { type: "enum", key: "status", displayName: "Status", options: [{ key: "open" }, { key: "paid" }] },
  { type: "multiSelect", key: "regions", displayName: "Regions", options: [{ key: "EU" }, { key: "US" }] },
];
const VALUES = {
  [BUDGET]: { vendor: "Acme Corp", amount: 100, status: "open", regions: ["EU", "US"], due: "2026-03-01T00:00:00Z" },
  [INVOICE]: { vendor: "100% Kestrel", amount: 250, status: "paid", regions: ["EU"] },
  [PLAN]: { amount: 900 },
};

async function openWithMetadata() {
  const box = await openBox();
  const template = { scope: "enterprise", displayName: "Invoice Record", fields, copyInstanceOnItemCopy: true };
  await box.client.metadataTemplates.createMetadataTemplate(template);
  for (const [id, values] of Object.entries(VALUES)) {
    await box.client.fileMetadata.createFileMetadataById(id, "enterprise", "invoiceRecord", values);
  }
  const getValues = async (id) => (await box.call("GET", `/files/${id}/metadata/enterprise/invoiceRecord`)).body;
  return { ...box, getValues };
}

describe("metadata", () => {
  it("is validated, patched atomically, selected by `fields` and copied", async () => {
    const { client, call, getValues } = await openWithMetadata();
    const path = `/files/${BUDGET}/metadata/enterprise/invoiceRecord`;
    const getCode = async (...request) => (await call(...request)).body.code;
    expect(await getCode("POST", path, {})).toBe("tuple_already_exists");
    for (const values of [
      { amount: "1" },
      { status: "void" },
      { due: "2026-03-01" },
      { regions: "EU" },
      { other: 1 },
    ]) {
      expect(await getCode("POST", `/folders/${FINANCE}/metadata/enterprise/invoiceRecord`, values)).toBe(
        "schema_validation_failed",
      );
    }
    const payment = { op: "replace", path: "/status", value: "paid" };
    expect(await getCode("PUT", path, [payment, { op: "test", path: "/amount", value: 1 }])).toBe(
      "failed_json_patch_application",
    );
    expect(await getValues(BUDGET)).toMatchObject({ status: "open", due: "2026-03-01T00:00:00.000Z", $version: 0 });
    await client.fileMetadata.updateFileMetadataById(BUDGET, "enterprise", "invoiceRecord", [payment]);

    const copy = await client.files.copyFile(BUDGET, { parent: { id: INBOX } });
    const { rawData } = await client.files.getFileById(copy.id, withFields(`metadata.${FROM}`));
    expect(rawData.metadata.enterprise_100000.invoiceRecord).toMatchObject({
      status: "paid",
      $parent: `file_${copy.id}`,
    });
    await client.fileMetadata.deleteFileMetadataById(BUDGET, "enterprise", "invoiceRecord");
    expect(await getCode("GET", path)).toBe("instance_not_found");
  });

  it("follows changes to its template", async () => {
    const { client, as, getValues } = await openWithMetadata();
    const update = (...changes) =>
      client.metadataTemplates.updateMetadataTemplate("enterprise", "invoiceRecord", changes);
    await update(
      { op: "editField", fieldKey: "vendor", data: { key: "supplier" } },
      { op: "removeField", fieldKey: "amount" },
      { op: "removeEnumOption", fieldKey: "status", enumOptionKey: "open" },
      { op: "editMultiSelectOption", fieldKey: "regions", multiSelectOptionKey: "EU", data: { key: "EMEA" } },
    );
    const values = Object.entries(await getValues(BUDGET)).filter(([key]) => !key.startsWith("$"));
    expect(Object.fromEntries(values)).toEqual({
      supplier: "Acme Corp",
      regions: ["EMEA", "US"],
      due: expect.any(String),
    });
    await expectError(update({ op: "editField", fieldKey: "due", data: { key: "status" } }), 400);
    await expectError(as(TOMAS).metadataTemplates.deleteMetadataTemplate("enterprise", "invoiceRecord"), 403);
    await client.metadataTemplates.deleteMetadataTemplate("enterprise", "invoiceRecord");
    expect((await client.fileMetadata.getFileMetadata(BUDGET)).entries).toEqual([]);
  });

  it("is found by queries and by search", async () => {
    const { client, call } = await openWithMetadata();
    const query_params = {
      n: 250,
      md: "md",
      open: "open",
      eu: "EU",
      us: "US",
      acme: "acme%",
      percent: "%\\% %",
      set: ["EU"],
    };
    const runQuery = async (query, options) => {
      const request = { from: FROM, query, query_params, ancestor_folder_id: "0", order_by: [{ field_key: "amount" }] };
      return (await call("POST", "/metadata_queries/execute_read", { ...request, ...options })).body;
    };
    const expectedResults = {
      "amount >= :n": [INVOICE, PLAN],
      "NOT status = :open": [INVOICE],
      "status IS NULL OR amount < :n AND status IN (:open)": [BUDGET, PLAN],
      "(status IS NULL OR amount < :n) AND status NOT IN (:eu)": [BUDGET],
      "vendor LIKE :acme": [],
      "vendor ILIKE :acme": [BUDGET],
      "vendor LIKE :percent": [INVOICE],
      "regions HASALL (:eu, :us)": [BUDGET],
      "regions = :set": [INVOICE],
      "item.extension = :md AND amount > :n": [PLAN],
      "amount = :open": "unexpected_json_type",
      "amount = 250": "invalid_query",
      "regions IN (:eu)": "invalid_query",
      "other IS NULL": "invalid_query",
    };
    for (const [query, expected] of Object.entries(expectedResults)) {
      const { entries, code } = await runQuery(query);
      expect(code ?? entries.map(({ id }) => id), query).toEqual(expected);
    }
    const { next_marker } = await runQuery("", { limit: 2 });
    expect(await runQuery("", { limit: 2, marker: next_marker })).toMatchObject({
      entries: [{ id: PLAN }],
      next_marker: null,
    });
    expect((await runQuery("", { ancestor_folder_id: FINANCE })).entries).toHaveLength(2);

    const mdfilters = [
      { scope: "enterprise", templateKey: "invoiceRecord", filters: { amount: { gt: 250 }, regions: ["EU"] } },
    ];
    expect((await client.search.searchForContent({ mdfilters })).entries.map(({ id }) => id)).toEqual([INVOICE]);
  });

  it("is graded field by field", async () => {
    const { env, call } = await openSeed({
      box_users: [{ id: "1", role: "admin" }],
      box_files: [{ id: "20", name: "a.txt" }],
      box_metadata_templates: [{ id: "t", template_key: "record", display_name: "Record", fields }],
      box_metadata_instances: [{ id: "m", item_id: "20", template_key: "record", data: VALUES[BUDGET] }],
    });
    const isPaid = {
      diff_type: "changed",
      entity: "box_metadata_instances",
      expected_changes: { "data.status": { to: "paid" } },
    };
    const replaceAndGrade = async (path, value) => {
      await call("PUT", "/files/20/metadata/enterprise/record", [{ op: "replace", path, value }]);
      return (await env.evaluate({ closedWorld: true, assertions: [isPaid] })).passed;
    };
    expect([await replaceAndGrade("/status", "paid"), await replaceAndGrade("/amount", 1)]).toEqual([true, false]);
  });
});
