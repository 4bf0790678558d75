import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { getPublicTableShapes } from "../../../src/service-kit/tables.ts";
import { box } from "../../../src/services/box/index.ts";
import { callPlatform } from "../../support/server.ts";
import { hasShared, sharedPath } from "../../support/shared.ts";
import { downloadFile, getNames, openBox, openSeed, uploadFile } from "./support.ts";

const createFolderRow = (id, parent_id, rest) => ({ id, name: `Folder ${id}`, parent_id, ...rest });

describe("Box seeds", () => {
  it("make an empty template usable", async () => {
    const { client } = await openBox("box_base", { impersonateEmail: "ada@example.com" });
    expect((await client.users.getUserMe()).login).toBe("ada@example.com");
    await uploadFile(client, "first.txt", "hello");
    expect(getNames(await client.folders.getFolderItems("0"))).toEqual(["first.txt"]);
    expect(getNames(await client.collections.getCollections())).toEqual(["Favorites"]);
  });

  it("need only a file's id, name and content", async () => {
    const { client } = await openSeed({ box_files: [{ id: 7, name: "a.TXT", content: { text: "a" } }] });
    const file = await client.files.getFileById("7");
    expect(file).toMatchObject({ size: 1, sha1: "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", parent: { id: "0" } });
    expect(String(await downloadFile(client, "7"))).toBe("a");
  });

  it.each([
    [
      { box_folders: [createFolderRow("1", "2"), createFolderRow("2", "1")] },
      /box_folders row "1": its parents form a cycle/,
    ],
    [{ box_folders: [createFolderRow("0", "1"), createFolderRow("1", "0")] }, /row "0": the root/],
    [
      { box_folders: Array.from({ length: 101 }, (_, n) => createFolderRow(`${n + 1}`, `${n}`)) },
      /row "101": .* 100 deep/,
    ],
    [{ box_folders: [createFolderRow("a/b", "0")] }, /an id has only/],
    [{ box_folders: [createFolderRow("1", "0", { tags: { a: 1 } })] }, /row "1": tags/],
    [{ box_files: [{ id: "1", name: "a", shared_link: { access: "open" } }] }, /shared_link.url/],
    [{ box_files: [{ id: "1" }] }, /row "1": name/],
    [{ box_users: ["a@b.c", "A@b.c"].map((login) => ({ id: login, login })) }, /another user has the login/],
    [{ box_collaborations: [{ id: "1", item_type: "file", item_id: "9", role: "viewer" }] }, /there is no file 9/],
  ])("are rejected with the invalid row: %#", async (tables, problem) => {
    const { status, body } = await callPlatform("POST", "/templates", { service: "box", name: "box_bad", tables });
    expect([status, body.detail]).toEqual([400, expect.stringMatching(problem)]);
  });

  it.skipIf(!hasShared)("have the columns that the public benchmark's tables have", () => {
    const contract = JSON.parse(readFileSync(sharedPath("contracts/tables/box.json"), "utf8"));
    const ours = new Map(
      getPublicTableShapes(box.tables).map((table) => [table.name, table.columns.map(({ name }) => name)]),
    );
    const added = {
      box_files: ["trashed_with_id"],
      box_folders: ["trashed_with_id"],
      box_hubs: ["can_public_shared_link_be_created", "copy_hub_access"],
    };
    for (const [name, { columns }] of Object.entries(contract)) {
      expect(ours.get(name)?.sort(), name).toEqual([...Object.keys(columns), ...(added[name] ?? [])].sort());
    }
  });
});
