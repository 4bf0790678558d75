import { describe, expect, it } from "vitest";
import {
  BUDGET,
  CONTRACTS,
  downloadFile,
  expectError,
  FINANCE,
  getNames,
  INBOX,
  INVOICE,
  INVOICES,
  LAUNCH,
  LEGAL,
  listSideEffects,
  NOTES,
  openBox,
  openSeed,
  PLAN,
  PRESS,
  PROJECTS,
  SCAN,
  uploadFile,
  withFields,
} from "./support.ts";

const getFolderSize = async (client, id) => (await client.folders.getFolderById(id)).size;
const moveFolder = (client, id, to) => client.folders.updateFolderById(id, { requestBody: { parent: { id: to } } });
const trashFolder = (client, id) => client.folders.deleteFolderById(id, { queryParams: { recursive: true } });

describe("folders and files", () => {
  it("gives the standard form by default, and the mini form plus what `fields` names", async () => {
    const { client, call } = await openBox();
    const file = await client.files.getFileById(INVOICE);
    expect(getNames(file.pathCollection)).toEqual(["All Files", "Finance", "Invoices"]);
    expect(file.rawData).toMatchObject({ created_at: "2026-01-12T11:00:00+00:00", owned_by: { name: "Maya Okafor" } });
    expect(file.tags).toBeUndefined();
    const { body } = await call("GET", `/files/${INVOICE}?fields=tags,no_such_field,constructor`);
    expect(Object.keys(body)).toEqual(["type", "id", "sequence_id", "etag", "name", "sha1", "file_version", "tags"]);
  });

  it("increments etags, and honours If-Match and If-None-Match", async () => {
    const { client, call } = await openBox();
    const rename = (name, ifMatch) =>
      client.files.updateFileById(SCAN, { requestBody: { name }, headers: { ifMatch } });
    expect((await rename("a.txt", "0")).etag).toBe("1");
    await expectError(rename("b.txt", "0"), 412, "precondition_failed");
    const etag = (await call("GET", `/files/${SCAN}`)).headers.get("etag");
    expect((await call("GET", `/files/${SCAN}`, undefined, { "if-none-match": etag })).status).toBe(304);
    expect((await call("GET", `/files/${SCAN}`, undefined, { "if-none-match": "0" })).status).toBe(200);
  });

  it("keeps names unique across case, accents' spellings and types", async () => {
    const { client } = await openBox();
    const create = (name) => client.folders.createFolder({ name, parent: { id: "0" } });
    const folder = await create("Été");
    const clash = await expectError(create("e\u0301TE\u0301"), 409, "item_name_in_use");
    expect(clash.context_info.conflicts).toMatchObject([{ id: folder.id }]);
    await expectError(uploadFile(client, "été", "x"), 409, "item_name_in_use");
    expect((await client.folders.updateFolderById(folder.id, { requestBody: { name: "ÉTÉ" } })).name).toBe("ÉTÉ");
    for (const name of ["", ".", " a", "a\nb", "a\\b", "\ud800"])
      await expectError(create(name), 400, "item_name_invalid");
  });

  it("moves a folder with all that is in it, and changes only its parent", async () => {
    const { env, client } = await openBox();
    const [finance, legal, invoices] = await Promise.all(
      [FINANCE, LEGAL, INVOICES].map((id) => getFolderSize(client, id)),
    );
    await moveFolder(client, INVOICES, CONTRACTS);
    const { pathCollection } = await client.files.getFileById(INVOICE);
    expect(getNames(pathCollection)).toEqual(["All Files", "Legal", "Contracts", "Invoices"]);
    expect([await getFolderSize(client, FINANCE), await getFolderSize(client, LEGAL)]).toEqual([
      finance - invoices,
      legal + invoices,
    ]);
    await expectError(moveFolder(client, LEGAL, INVOICES), 400, "cyclical_folder_structure");
    await expectError(moveFolder(client, LEGAL, LEGAL), 400, "cyclical_folder_structure");
    expect(await listSideEffects(env)).toEqual(["box_folders updates"]);
  });

  it("copies files and whole folders, without their sharing or what is in the trash", async () => {
    const { client } = await openBox();
    const first = await client.files.copyFile(BUDGET, { parent: { id: INBOX }, version: "4001" });
    expect(String(await downloadFile(client, first.id))).toContain("42000");
    await expectError(client.files.copyFile(BUDGET, { parent: { id: INBOX } }), 409, "item_name_in_use");

    const copy = await client.folders.copyFolder(PROJECTS, { parent: { id: "0" }, name: "Projects 2" });
    expect(copy.size).toBe(await getFolderSize(client, PROJECTS));
    const inner = await client.folders.getFolderItems(copy.itemCollection.entries[0].id, withFields("shared_link"));
    expect(getNames(inner)).toEqual(["Launch plan.md", "logo.png", "Press release.md", "Lantern product page"]);
    expect(inner.rawData.entries.map((entry) => entry.shared_link)).toEqual([null, null, null, null]);
    expect(await downloadFile(client, inner.entries[0].id)).toEqual(await downloadFile(client, PLAN));
    await expectError(
      client.folders.copyFolder(PROJECTS, { parent: { id: LAUNCH } }),
      400,
      "cyclical_folder_structure",
    );
  });

  it("rejects to nest folders past the limit, by creating or by moving", async () => {
    const chain = Array.from({ length: 100 }, (_, n) => ({ id: `${n + 1}`, name: "level", parent_id: `${n}` }));
    const { client } = await openSeed({ box_folders: [...chain, { id: "other", name: "other" }] });
    await expectError(client.folders.createFolder({ name: "deeper", parent: { id: "100" } }), 400);
    await expectError(moveFolder(client, "1", "other"), 400);
    await moveFolder(client, "2", "other");
  });

  it("keeps web links and favourites", async () => {
    const { client } = await openBox();
    const link = await client.webLinks.createWebLink({ url: "https://example.com/a", parent: { id: INBOX } });
    expect(link.name).toBe("https://example.com/a");
    await client.webLinks.updateWebLinkById(link.id, { requestBody: { name: "A", url: "https://example.com/b" } });
    expect(await client.webLinks.getWebLinkById(link.id)).toMatchObject({ name: "A", url: "https://example.com/b" });
    await expectError(client.webLinks.createWebLink({ url: "javascript:void(0)", parent: { id: INBOX } }), 400);
    await client.webLinks.deleteWebLinkById(link.id);
    expect((await client.trashedWebLinks.getTrashedWebLinkById(link.id)).itemStatus).toBe("trashed");
    expect((await client.trashedWebLinks.restoreWeblinkFromTrash(link.id)).itemStatus).toBe("active");

    const [{ id }] = (await client.collections.getCollections()).entries;
    await client.files.updateFileById(PLAN, { requestBody: { collections: [{ id }] } });
    await client.folders.updateFolderById(LEGAL, { requestBody: { collections: [{ id }] } });
    expect(getNames(await client.collections.getCollectionItems(id))).toEqual(["Legal", "Launch plan.md"]);
    await trashFolder(client, PROJECTS);
    expect(getNames(await client.collections.getCollectionItems(id))).toEqual(["Legal"]);
    await expectError(client.files.updateFileById(SCAN, { requestBody: { collections: [{ id: "1" }] } }), 404);
  });
});

describe("paging", () => {
  const ids = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n + 1}`);
  const tables = {
    box_folders: ids("1", 12).map((id, n) => ({ id, name: `folder ${(n * 5) % 12}` })),
    box_files: ids("2", 11).map((id, n) => ({
      id,
      name: `File ${n}`,
      size: n % 3,
      modified_at: `2026-01-0${1 + (n % 4)}T00:00:00`,
    })),
    box_web_links: ids("3", 2).map((id) => ({ id, name: `a link ${id}`, url: "https://example.com" })),
  };

  it.each(["name", "id", "date", "size"])(
    "gives the same order by offset and by marker, sorted by %s",
    async (sort) => {
      const { client } = await openSeed(tables);
      for (const direction of ["ASC", "DESC"]) {
        const list = (query) => client.folders.getFolderItems("0", { queryParams: { sort, direction, ...query } });
        const all = await list({});
        expect(all.entries.map((entry) => entry.type).join()).toMatch(/^(folder,){12}(file,){11}web_link,web_link$/);
        const [byOffset, byMarker] = [[], []];
        for (let offset = 0; offset < all.totalCount; offset += 5)
          byOffset.push(...getNames(await list({ offset, limit: 5 })));
        let marker: string | undefined;
        do {
          const page = await list({ usemarker: true, marker, limit: 4 });
          byMarker.push(...getNames(page));
          marker = page.nextMarker;
        } while (marker);
        expect([byOffset, byMarker]).toEqual([getNames(all), getNames(all)]);
      }
    },
  );

  it("sorts ids as numbers, caps the limit, and rejects a bad offset or marker", async () => {
    const { call } = await openSeed(tables);
    const { body } = await call("GET", "/folders/0/items?sort=id&limit=5000");
    expect(body.entries.slice(0, 12).map((entry) => entry.id)).toEqual(ids("1", 12));
    expect(body.limit).toBe(1000);
    for (const query of ["offset=10001", "offset=-1", "usemarker=true&marker=nonsense", "sort=colour"]) {
      expect((await call("GET", `/folders/0/items?${query}`)).status).toBe(400);
    }
  });
});

describe("the trash", () => {
  it("trashes and restores a folder's contents, but not what was deleted before", async () => {
    const { env, client, call } = await openBox();
    const size = await getFolderSize(client, "0");
    expect((await call("DELETE", `/folders/${PROJECTS}`)).body).toMatchObject({
      status: 400,
      code: "folder_not_empty",
    });
    await trashFolder(client, PROJECTS);
    await expectError(client.files.getFileById(PLAN), 404, "trashed");
    await expectError(client.trashedFiles.getTrashedFileById(PLAN), 404, "not_trashed");
    expect(getNames(await client.trashedItems.getTrashedItems())).toEqual(["Projects", "Weekly notes 27 February.md"]);
    expect(getNames((await client.trashedFolders.getTrashedFolderById(PROJECTS)).pathCollection)).toEqual(["Trash"]);
    expect(await getFolderSize(client, "0")).toBeLessThan(size);

    await client.trashedFolders.restoreFolderFromTrash(PROJECTS);
    expect((await client.files.getFileById(PLAN)).itemStatus).toBe("active");
    await expectError(client.files.getFileById(NOTES), 404, "trashed");
    expect(await getFolderSize(client, "0")).toBe(size);
    expect(await listSideEffects(env)).toEqual([]);
  });

  it("restores under a new name after a conflict, and to another folder once its own is gone", async () => {
    const { client } = await openBox();
    await client.files.deleteFileById(PRESS);
    await uploadFile(client, "Press release.md", "new", LAUNCH);
    await expectError(client.trashedFiles.restoreFileFromTrash(PRESS), 409, "item_name_in_use");
    await client.trashedFiles.restoreFileFromTrash(PRESS, { requestBody: { name: "Old release.md" } });
    expect((await client.files.getFileById(PRESS)).sharedLink.access).toBe("open");

    await trashFolder(client, LAUNCH);
    await expectError(client.trashedFiles.restoreFileFromTrash(NOTES), 404, "trashed");
    const inbox = await getFolderSize(client, INBOX);
    const notes = await client.trashedFiles.restoreFileFromTrash(NOTES, { requestBody: { parent: { id: INBOX } } });
    expect([notes.parent.id, await getFolderSize(client, INBOX)]).toEqual([INBOX, inbox + notes.size]);
  });

  it("purges only what is in the trash, permanently", async () => {
    const { client } = await openBox();
    await expectError(client.trashedFolders.deleteTrashedFolderById(FINANCE), 404);
    await trashFolder(client, FINANCE);
    await client.trashedFolders.deleteTrashedFolderById(FINANCE);
    await client.trashedFiles.deleteTrashedFileById(NOTES);
    await expectError(client.trashedFolders.restoreFolderFromTrash(FINANCE), 404, "not_found");
    await expectError(client.files.getFileById(INVOICE), 404, "not_found");
    expect((await client.trashedItems.getTrashedItems()).totalCount).toBe(0);
  });
});
