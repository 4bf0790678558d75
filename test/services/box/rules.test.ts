import { BoxCcgAuth, BoxClient, CcgConfig } from "box-node-sdk";
import { describe, expect, it } from "vitest";
import {
  BUDGET,
  expectError,
  FINANCE,
  getNames,
  INBOX,
  LAUNCH,
  listSideEffects,
  MAYA,
  NOTES,
  openBox,
  openSeed,
  PLAN,
  PROJECTS,
  uploadFile,
} from "./support.ts";

/** Creates a user with `role` on the folder `folderId`. */
async function inviteUser(client, folderId, role, terms) {
  const user = await client.users.createUser({ name: "Guest", login: "guest@example.com" });
  const accessibleBy = { type: "user", id: user.id };
  const item = { type: "folder", id: folderId };
  const collaboration = await client.userCollaborations.createCollaboration({ item, accessibleBy, role, ...terms });
  return { collaboration, guest: client.withAsUserHeader(user.id), asGuest: { "as-user": user.id } };
}

describe("a diff", () => {
  it("shows what went to the trash with a folder, until it comes back", async () => {
    const { env, client } = await openBox();
    const guard = { assertions: [{ diff_type: "unchanged", entity: "box_files", where: { id: PLAN } }] };
    await client.folders.deleteFolderById(PROJECTS, { queryParams: { recursive: true } });
    const taken = new Map((await env.diff()).updates.map(({ after }) => [after.id, after.trashed_with_id]));
    expect([taken.get(PLAN), taken.get(LAUNCH), taken.has(NOTES)]).toEqual([PROJECTS, PROJECTS, false]);
    expect((await env.evaluate(guard)).passed).toBe(false);
    await client.trashedFolders.restoreFolderFromTrash(PROJECTS);
    expect((await env.diff()).updates.map(({ after }) => after.id)).toEqual([PROJECTS]);
  });

  it("has no change when an item's empty values are sent back", async () => {
    const { env, call } = await openSeed({ box_files: [{ id: "1", name: "a.txt" }] });
    const { body } = await call("GET", "/files/1?fields=name,description,tags,collections,parent,shared_link");
    expect((await call("PUT", "/files/1", body)).status).toBe(200);
    expect(await listSideEffects(env)).toEqual([]);
  });
});

describe("permissions", () => {
  it("keep a co-admin from acting as the admin, and the admin's role from being changed", async () => {
    const { call } = await openSeed(
      { box_users: ["admin", "coadmin", "user"].map((role) => ({ id: role, role })) },
      { impersonateUserId: "coadmin" },
    );
    expect((await call("GET", "/users/me", undefined, { "as-user": "user" })).body.id).toBe("user");
    expect((await call("GET", "/users/me", undefined, { "as-user": "admin" })).status).toBe(403);
    expect((await (await openBox()).call("PUT", `/users/${MAYA}`, { role: "user" })).status).toBe(403);
  });

  it("keep an editor from removing their own expiry", async () => {
    const { client, call } = await openBox();
    const { collaboration, asGuest } = await inviteUser(client, PROJECTS, "editor");
    const path = `/collaborations/${collaboration.id}`;
    expect((await call("PUT", path, { expires_at: "2099-01-01T00:00:00Z" })).status).toBe(200);
    expect((await call("PUT", path, { expires_at: null }, asGuest)).status).toBe(403);
  });

  it("keep an editor who may not see the collaborators from inviting more", async () => {
    const { client, call } = await openBox();
    const { asGuest } = await inviteUser(client, PROJECTS, "editor");
    await call("PUT", `/folders/${PROJECTS}`, { can_non_owners_view_collaborators: false });
    const body = { item: { type: "folder", id: PROJECTS }, accessible_by: { login: "x@example.com" }, role: "viewer" };
    expect((await call("POST", "/collaborations", body, asGuest)).status).toBe(403);
  });

  it("keep an uploader from searching file contents", async () => {
    const { client } = await openBox();
    const { guest } = await inviteUser(client, INBOX, "uploader");
    await uploadFile(client, "offer.txt", "zebrafish", INBOX);
    expect(getNames(await guest.folders.getFolderItems(INBOX))).toContain("offer.txt");
    expect(getNames(await client.search.searchForContent({ query: "zebrafish" }))).toEqual(["offer.txt"]);
    expect(getNames(await guest.search.searchForContent({ query: "zebrafish" }))).toEqual([]);
  });

  it("enforce another user's lock on updates and on folder copies", async () => {
    const { client } = await openBox();
    const { guest } = await inviteUser(client, FINANCE, "editor");
    await client.files.updateFileById(BUDGET, { requestBody: { lock: { access: "lock", isDownloadPrevented: true } } });
    for (const requestBody of [{ description: "mine" }, { tags: ["mine"] }]) {
      await expectError(guest.files.updateFileById(BUDGET, { requestBody }), 403, "access_denied_item_locked");
    }
    await expectError(guest.files.copyFile(BUDGET, { parent: { id: "0" } }), 403, "access_denied_item_locked");
    const copy = guest.folders.copyFolder(FINANCE, { parent: { id: "0" }, name: "Mine" });
    await expectError(copy, 403, "access_denied_item_locked");
  });
});

describe("arguments", () => {
  it("follow Box's rules for links, names and settings", async () => {
    const { call } = await openBox();
    const update = async (changes) => (await call("PUT", `/files/${PLAN}`, changes)).status;
    expect(await update({ shared_link: { password: "onlyletters" } })).toBe(400);
    expect(await update({ shared_link: { permissions: { can_edit: true, can_download: false } } })).toBe(400);
    expect(await update({ permissions: { can_download: "company" } })).toBe(200);
    expect([await update({ name: "😀".repeat(255) }), await update({ name: "😀".repeat(256) })]).toEqual([200, 400]);
    const copy = await call("POST", `/files/${PLAN}/copy`, { parent: { id: "0" }, name: "a/b\\c\n.md" });
    expect(copy.body.name).toBe("abc.md");

    const version = { "box-version": "2025.0" };
    const { id } = (await call("POST", "/hubs", { title: "Hub" }, version)).body;
    await call("PUT", `/hubs/${id}`, { can_public_shared_link_be_created: false }, version);
    expect((await call("GET", `/hubs/${id}`, undefined, version)).body.can_public_shared_link_be_created).toBe(false);
  });

  it("give a download_url to those who may download", async () => {
    const { client, call } = await openBox();
    const { asGuest } = await inviteUser(client, INBOX, "previewer");
    const path = `/files/${(await uploadFile(client, "a.txt", "hello", INBOX)).id}?fields=download_url`;
    expect(await (await fetch((await call("GET", path)).body.download_url)).text()).toBe("hello");
    expect((await call("GET", path, undefined, asGuest)).body.download_url).toBeNull();
  });

  it("name an upload by a plain form field", async () => {
    const { call } = await openBox();
    const form = new FormData();
    form.set("name", "chosen.txt");
    form.set("parent_id", "0");
    form.set("file", new Blob(["a"]), "tmp123");
    expect(getNames((await call("POST", "/files/content", form)).body)).toEqual(["chosen.txt"]);
  });

  it("give each attribute in a listing and a search as reading the item does", async () => {
    const { call } = await openBox();
    const attributes = Object.keys((await call("GET", `/files/${PLAN}`)).body);
    for (const fields of [...attributes, "folder_upload_email", "url", "tags", "permissions"]) {
      for (const path of [`/folders/${LAUNCH}/items?`, "/search?query=lantern&"]) {
        for (const entry of (await call("GET", `${path}fields=${fields}`)).body.entries) {
          expect(entry).toEqual((await call("GET", `/${entry.type}s/${entry.id}?fields=${fields}`)).body);
        }
      }
    }
  });

  it("are rejected with a hint, for a path with no version", async () => {
    const { env } = await openBox();
    expect((await (await fetch(`${env.url}/folders/0`)).json()).message).toContain("Paths start with /2.0/");
  });
});

it("Box's SDK authenticates with client credentials, as the environment's user only", async () => {
  const { env } = await openBox();
  const getUser = (subject) => {
    const auth = new BoxCcgAuth({ config: new CcgConfig({ clientId: "any", clientSecret: "any", ...subject }) });
    const urls = { baseUrl: env.url, uploadUrl: env.url, oauth2Url: env.url };
    return new BoxClient({ auth }).withCustomBaseUrls(urls).users.getUserMe();
  };
  expect((await getUser({ enterpriseId: "100000" })).id).toBe("1001");
  await expect(getUser({ userId: "1002" })).rejects.toThrow("400");
});

it("rejects what public reports show Box rejecting, in Box's words", async () => {
  const { client, call } = await openBox();
  const getIssue = async (...request) => (await call(...request)).body.context_info.errors[0];
  const orphan = await getIssue("POST", "/folders/2001/copy", { parent: { id: "9" } });
  expect(orphan.message).toBe("Invalid value 'd_9'. 'parent' with value 'd_9' not found");
  expect((await getIssue("GET", "/files/9")).message).toContain("'item' with value 'f_9'");
  expect((await getIssue("PUT", "/tasks/9", { due_at: "1969-12-31T23:59:59Z" })).name).toBe("due_at");
  const shared_link = { access: "collaborators", permissions: { can_download: true } };
  expect((await getIssue("PUT", "/folders/2001", { shared_link })).name).toBe("permissions");
  const { id } = await client.hubs.createHubV2025R0({ title: "Original" });
  await client.hubs.updateHubByIdV2025R0(id, { copyHubAccess: "none" });
  await expectError(client.hubs.copyHubV2025R0(id, {}), 403);
});

it("accepts the marker and the time format of Box's MCP server", async () => {
  const { call } = await openBox();
  expect((await call("GET", "/folders/2001/collaborations?marker=0")).body.entries).not.toEqual([]);
  expect((await call("PUT", "/tasks/8001", { due_at: "2030-01-01T01:00:00+0100" })).body.due_at).toBe(
    "2030-01-01T00:00:00+00:00",
  );
});
