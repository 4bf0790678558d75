import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  createStream,
  ELENA,
  expectError,
  FINANCE,
  getNames,
  JONAS,
  LAUNCH,
  LEGAL,
  openBox,
  openSeed,
  PROJECTS,
  SCAN,
  uploadFile,
} from "./support.ts";

const createSearcher = (client) => async (query, filters) =>
  getNames(await client.search.searchForContent({ query, ...filters }));
const toInvoiceNames = (...numbers) => numbers.map((number) => `Invoice ${number}.txt`);

describe("search", () => {
  it("looks in names, descriptions, tags, comments and text, and ranks names first", async () => {
    const find = createSearcher((await openBox()).client);
    expect(await find("kestrel")).toEqual(["Kestrel Hosting agreement.txt", "Invoice 1042.txt"]);
    expect(await find("kestrel", { contentTypes: ["name"] })).toEqual(["Kestrel Hosting agreement.txt"]);
    expect(await find("signed", { contentTypes: ["description"] })).toEqual(["Contracts"]);
    expect(await find("recurring", { contentTypes: ["tags"] })).toEqual(toInvoiceNames(1042));
    expect(await find("errors", { contentTypes: ["comments"] })).toEqual(["Q2 budget.csv"]);
    expect(await find("policies", { contentTypes: ["name"] })).toContain("Travel policy.md");
    expect((await find("travel policy.md"))[0]).toBe("Travel policy.md");
  });

  it("shows each item as reading it does, and so does a listing", async () => {
    const { call } = await openBox();
    const hits = (await call("GET", "/search?query=lantern")).body.entries;
    const children = (await call("GET", `/folders/${LAUNCH}/items`)).body.entries;
    expect(new Set(hits.map((hit) => hit.type)).size).toBe(3);
    for (const hit of hits) {
      expect(hit).toEqual({ ...(await call("GET", `/${hit.type}s/${hit.id}`)).body, item_collection: undefined });
    }
    for (const child of children)
      expect(child).toEqual((await call("GET", `/${child.type}s/${child.id}?fields=id`)).body);
  });

  it("reads phrases and operators", async () => {
    const { client } = await openBox();
    const find = (query) => createSearcher(client)(query, { ancestorFolderIds: [FINANCE] });
    expect(await find("banners proofs")).toEqual(toInvoiceNames(1041, 1043));
    expect(await find("alder AND unpaid")).toEqual(toInvoiceNames(1043));
    expect(await find("alder AND NOT unpaid")).toEqual(toInvoiceNames(1041));
    expect(await find("alder AND unpaid OR moss")).toEqual(toInvoiceNames(1043, 1044));
    expect(await find('"status paid"')).toEqual(toInvoiceNames(1041, 1044));
    expect(await find('"paid status"')).toEqual([]);
    expect(await find('"bann"')).toEqual([]);
    expect(await find("%")).toEqual([]);
    await expectError(find("word ".repeat(51)), 400);
  });

  it("splits names into words in any script", async () => {
    const { client } = await openBox();
    const files = ["AnnualReport_march2025.txt", "Résumé.txt", "茶道の炉.txt", "Отчёт.txt"];
    for (const name of files) await uploadFile(client, name, "");
    const find = (query) => createSearcher(client)(query, { contentTypes: ["name"] });
    const queries = ["annualrep", "reports", "2025", "RESUME", "炉", "ОТЧЁТ"];
    expect(await Promise.all(queries.map(find))).toEqual([0, 0, 0, 1, 2, 3].map((index) => [files[index]]));
  });

  it("follows writes at once", async () => {
    const { client } = await openBox();
    const find = createSearcher(client);
    await client.uploads.uploadFileVersion(SCAN, {
      attributes: { name: "memo.txt" },
      file: createStream("quince jelly"),
    });
    expect([await find("confidential"), await find('"quince jelly"')]).toEqual([[], ["memo.txt"]]);
    await client.folders.copyFolder(LEGAL, { parent: { id: "0" }, name: "Spare" });
    expect(await find("twelve")).toHaveLength(2);
  });

  it("applies each filter", async () => {
    const { client, as } = await openBox();
    const find = createSearcher(client);
    expect(await find("lantern", { type: "web_link" })).toEqual(["Lantern product page"]);
    expect(await find("logo plan", { fileExtensions: ["PNG"] })).toEqual(["logo.png"]);
    const january = ["2026-01-12T03:00:00-08:00", "2026-01-31T11:00:00+00:00"];
    expect(await find("invoice", { createdAtRange: january })).toEqual(toInvoiceNames(1041, 1042));
    expect(await find("invoice", { updatedAtRange: ["2026-02-10T00:00:00Z", ""] })).toEqual(toInvoiceNames(1044));
    expect(await find("budget", { sizeRange: [1000, 2000] })).toEqual([]);
    expect(await find("invoice", { ownerUserIds: [JONAS] })).toEqual([]);
    expect(await find("eur", { recentUpdaterUserIds: [ELENA] })).toEqual(["Expenses February.csv"]);
    expect(await find("invoice", { type: "file", sort: "modified_at", limit: 2 })).toEqual(toInvoiceNames(1044, 1043));
    expect(await find("invoice", { type: "file", sort: "modified_at", direction: "ASC", offset: 3 })).toEqual(
      toInvoiceNames(1044),
    );
    expect(await createSearcher(as(JONAS))("invoice")).toEqual([]);
    await expectError(find("a", { ancestorFolderIds: ["404"] }), 404);
    await expectError(find("a", { mdfilters: [{ scope: "global", templateKey: "unknown", filters: {} }] }), 404);
    const wrapped = await client.search.searchForContent({ query: "logo", includeRecentSharedLinks: true });
    expect(wrapped.entries[0].item.name).toBe("logo.png");
  });

  it("finds exactly the items that each user can preview", async () => {
    const createItems = (prefix, count, getParentId) =>
      Array.from({ length: count }, (_, index) => ({
        id: `${prefix}${index}`,
        name: `plan ${prefix}${index}`,
        parent_id: getParentId(index),
      }));
    const box_folders = createItems("d", 7, (index) => (index === 0 ? "0" : `d${Math.floor((index - 1) / 2)}`));
    const box_files = createItems("f", 14, (index) => `d${index % 7}`);
    box_folders[5].owned_by_id = "u3";
    box_files[5].owned_by_id = "u0";
    const grants = [
      ["u1", "folder", "d1", "viewer"],
      ["u2", "folder", "d0", "uploader"],
      ["u2", "folder", "d6", "previewer"],
      ["u2", "file", "f3", "editor"],
    ];
    const { as } = await openSeed({
      box_users: ["u0", "u1", "u2", "u3"].map((id) => ({ id, name: id, role: id === "u0" ? "admin" : "user" })),
      box_folders,
      box_files,
      box_collaborations: grants.map(([accessible_by_id, item_type, item_id, role], index) => ({
        id: `${index}`,
        accessible_by_id,
        item_type,
        item_id,
        role,
      })),
    });
    const findIds = async (userId) => (await createSearcher(as(userId))("plan")).map((name) => name.slice(5)).join(" ");
    expect(await findIds("u1")).toBe("d1 d3 d4 f1 f10 f11 f3 f4 f8");
    expect(await findIds("u2")).toBe("d6 f13 f3 f6");
    expect(await findIds("u3")).toBe("d5 f12 f5");
  });

  it("looks in the trash only when asked", async () => {
    const { client } = await openBox();
    const find = (trashContent) => createSearcher(client)("weekly plan", { trashContent, contentTypes: ["name"] });
    const [plan, notes] = ["Launch plan.md", "Weekly notes 27 February.md"];
    expect([await find(), await find("trashed_only"), await find("all_items")]).toEqual([
      [plan],
      [notes],
      [plan, notes],
    ]);
    await client.folders.deleteFolderById(LAUNCH, { queryParams: { recursive: true } });
    expect([await find(), await find("trashed_only")]).toEqual([[], [plan, notes]]);
    await client.trashedFolders.deleteTrashedFolderById(LAUNCH);
    expect(await find("all_items")).toEqual([notes]);
    expect((await client.folders.getFolderById(PROJECTS)).size).toBe(0);
  });

  it("finds in a template's index exactly what reading every text would", async () => {
    const word = fc.string({
      unit: fc.constantFrom("a", "b", "c", "я", "한", "𐐨"),
      minLength: 1,
      maxLength: 7,
      size: "max",
    });
    const texts = await fc.sample(fc.array(word, { minLength: 300, maxLength: 300 }), { seed: 1, numRuns: 20 });
    const box_files = texts.map((words, n) => ({ id: `${n}`, name: `${n}`, content: { text: words.join(" ") } }));
    const find = createSearcher((await openSeed({ box_files })).client);
    for (const start of await fc.sample(word, { seed: 2, numRuns: 40 })) {
      const listMatchingIds = (test) => texts.flatMap((words, n) => (words.some(test) ? [`${n}`] : [])).sort();
      const wholeWordMatches = listMatchingIds((each) => each === start);
      const prefixMatches = listMatchingIds((each) => each.startsWith(start));
      expect(await find(start), start).toEqual([...new Set([...wholeWordMatches, ...prefixMatches])]);
      expect(await find(`"${start}"`), start).toEqual(wholeWordMatches);
    }
  });
});
