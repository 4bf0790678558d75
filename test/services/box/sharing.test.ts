import { describe, expect, it } from "vitest";
import { requestPlatform } from "../../support/server.ts";
import {
  CONTRACTS,
  downloadFile,
  ELENA,
  expectError,
  getNames,
  INBOX,
  INVOICE,
  JONAS,
  KESTREL,
  LAUNCH,
  LEGAL,
  MAYA,
  openBox,
  openSeed,
  PLAN,
  PRIYA,
  SCAN,
  TOMAS,
  uploadFile,
  withFields,
} from "./support.ts";

const shareFolder = (client, id, grantee, role, terms) =>
  client.userCollaborations.createCollaboration({
    item: { type: "folder", id },
    accessibleBy: { type: "user", ...grantee },
    role,
    ...terms,
  });

const updateCollaboration = (client, id, requestBody) =>
  client.userCollaborations.updateCollaborationById(id, { requestBody });
const inAnHour = { value: new Date("2026-03-02T10:00:00Z") };

describe("collaborations", () => {
  it("show a user only what was shared, directly or through a group", async () => {
    const { as } = await openBox();
    const jonas = as(JONAS);
    expect(getNames(await jonas.folders.getFolderItems("0"))).toEqual(["Lantern launch"]);
    expect(getNames((await jonas.files.getFileById(PLAN)).pathCollection)).toEqual(["All Files", "Lantern launch"]);
    await expectError(jonas.files.getFileById(INVOICE), 404, "not_found");
    expect((await uploadFile(jonas, "shared.txt", "x", LAUNCH)).ownedBy.id).toBe(MAYA);
    expect((await uploadFile(jonas, "own.txt", "x")).ownedBy.id).toBe(JONAS);
    expect(getNames(await as(PRIYA).folders.getFolderItems("0"))).toEqual(["Lantern launch"]);
  });

  it("give each role its permissions on descendants until they expire", async () => {
    const { env, client, as } = await openBox();
    const jonas = as(JONAS);
    const { id } = await shareFolder(client, LEGAL, { id: JONAS }, "previewer", { expiresAt: inAnHour });
    await expectError(downloadFile(jonas, KESTREL), 403);
    await updateCollaboration(client, id, { role: "viewer" });
    await downloadFile(jonas, KESTREL);
    const { permissions } = await jonas.files.getFileById(KESTREL, withFields("permissions"));
    expect(permissions).toMatchObject({ canDownload: true, canDelete: false });
    await expectError(jonas.files.deleteFileById(KESTREL), 403);
    await expectError(uploadFile(jonas, "a.txt", "x", CONTRACTS), 403);
    await expectError(
      updateCollaboration(jonas, id, { role: "editor" }),
      403,
      "access_denied_insufficient_permissions",
    );
    await expectError(shareFolder(as(TOMAS), LEGAL, { id: PRIYA }, "co-owner"), 403);

    const listCollaborationIds = async () =>
      (await client.listCollaborations.getFileCollaborations(KESTREL)).entries.map((each) => each.id);
    expect(await listCollaborationIds()).toEqual(["6004", "6005", id]);
    await env.advanceClock(7200);
    await as(ELENA).userCollaborations.deleteCollaborationById("6005");
    expect(await listCollaborationIds()).toEqual(["6004"]);
    await expectError(jonas.files.getFileById(KESTREL), 404);
  });

  it("let an editor remove what is inside a shared folder, but not the folder", async () => {
    const { as } = await openBox();
    const tomas = as(TOMAS);
    const moveToRoot = (id) => tomas.folders.updateFolderById(id, { requestBody: { parent: { id: "0" } } });
    await expectError(moveToRoot(LAUNCH), 403);
    await expectError(tomas.folders.deleteFolderById(LEGAL, { queryParams: { recursive: true } }), 403);
    await moveToRoot(CONTRACTS);
    expect((await tomas.files.getFileById(KESTREL)).ownedBy.id).toBe(TOMAS);
    await expectError(as(ELENA).files.getFileById(KESTREL), 404);
  });

  it("reject a repeat, the root, and what a folder's rules forbid", async () => {
    const { client, as } = await openBox();
    await expectError(
      shareFolder(client, LEGAL, { login: "tomas@example.com" }, "viewer"),
      400,
      "user_already_collaborator",
    );
    await expectError(
      shareFolder(client, "0", { id: JONAS }, "viewer"),
      400,
      "collaborations_not_available_on_root_folder",
    );
    const requestBody = { canNonOwnersInvite: false, isCollaborationRestrictedToEnterprise: true };
    await client.folders.updateFolderById(LEGAL, { requestBody });
    await expectError(shareFolder(as(TOMAS), CONTRACTS, { id: JONAS }, "viewer"), 403);
    await expectError(
      shareFolder(client, CONTRACTS, { login: "guest@example.org" }, "viewer"),
      403,
      "forbidden_by_policy",
    );
  });

  it("wait as invitations for someone who has no account", async () => {
    const { client, as } = await openBox();
    const invitation = await shareFolder(client, INBOX, { login: "Guest@example.org" }, "viewer");
    expect(invitation).toMatchObject({ status: "pending", inviteEmail: "guest@example.org" });
    const guest = as((await client.users.createUser({ name: "Guest", login: "guest@example.org" })).id);
    expect((await guest.listCollaborations.getCollaborations({ status: "pending" })).totalCount).toBe(1);
    await expectError(guest.files.getFileById(SCAN), 404);
    await updateCollaboration(guest, invitation.id, { role: "viewer", status: "accepted" });
    await guest.files.getFileById(SCAN);
    await expectError(
      updateCollaboration(guest, invitation.id, { role: "viewer", status: "rejected" }),
      400,
      "invalid_status",
    );
  });

  it("transfer a folder, and make its previous owner an editor", async () => {
    const { client } = await openBox();
    await updateCollaboration(client, "6004", { role: "owner" });
    expect((await client.files.getFileById(KESTREL)).ownedBy.id).toBe(TOMAS);
    const { entries } = await client.listCollaborations.getFolderCollaborations(LEGAL);
    expect(entries.map((each) => `${each.accessibleBy.id} ${each.role}`)).toEqual([
      `${ELENA} viewer`,
      `${MAYA} editor`,
    ]);
  });

  it("are not needed in a template that has none, where they only restrict a user's permissions", async () => {
    const { env, client, as } = await openSeed({
      box_users: [
        { id: "1", role: "admin" },
        { id: "2", name: "Member" },
      ],
      box_folders: [{ id: "10", name: "Team" }],
    });
    await uploadFile(as("2"), "a.txt", "x", "10");
    await shareFolder(client, "10", { id: "2" }, "viewer");
    await expectError(uploadFile(as("2"), "b.txt", "x", "10"), 403);

    const { id } = await uploadFile(client, "open.txt", "x");
    const name = `box_${crypto.randomUUID()}`;
    await requestPlatform("POST", "/templates/from-environment", { environmentId: env.id, service: "box", name });
    expect((await (await openBox(name)).as("2").files.getFileById(id)).name).toBe("open.txt");
  });
});

describe("shared links", () => {
  const setLink = async (client, sharedLink) =>
    (await client.sharedLinksFiles.addShareLinkToFile(SCAN, { sharedLink }, { fields: "shared_link" })).sharedLink;
  const getSharedItem = (client, url, password = "") =>
    client.sharedLinksFiles.findFileForSharedLink(
      {},
      { boxapi: `shared_link=${url}&shared_link_password=${password}` },
    );

  it("lead to their item, with its password, until they expire", async () => {
    const { env, client, as } = await openBox();
    const link = await setLink(client, {
      password: "open+sesame1",
      vanityName: "our-latest-scan",
      unsharedAt: inAnHour,
    });
    expect(link.isPasswordEnabled).toBe(true);
    expect(JSON.stringify((await client.files.getFileById(SCAN)).rawData)).not.toContain("sesame");
    await expectError(getSharedItem(as(JONAS), link.url), 403, "incorrect_shared_item_password");
    expect((await getSharedItem(as(JONAS), link.url, "open+sesame1")).id).toBe(SCAN);
    expect((await getSharedItem(as(JONAS), link.vanityUrl, "open+sesame1")).id).toBe(SCAN);
    await env.advanceClock(7200);
    await expectError(getSharedItem(client, link.url, "open+sesame1"), 404);
  });

  it("keep their address when changed, and give only what they allow", async () => {
    const { client, as } = await openBox();
    const { url } = await setLink(client, { access: "company" });
    const downloadWithLink = () => downloadFile(as(JONAS), SCAN, { headers: { boxapi: `shared_link=${url}` } });
    await downloadWithLink();
    expect(await setLink(client, { permissions: { canDownload: false } })).toMatchObject({ url, access: "company" });
    await expectError(downloadWithLink(), 403);
    await setLink(client, { access: "collaborators" });
    await expectError(getSharedItem(as(JONAS), url), 404);
    await client.sharedLinksFiles.removeSharedLinkFromFile(SCAN, { sharedLink: null }, { fields: "shared_link" });
    await expectError(getSharedItem(client, url), 404);
  });

  it("have no one-time passcode, and reject a request for one", async () => {
    const { client } = await openBox();
    await expectError(setLink(client, { oneTimePasscode: { mode: "open" } }), 400);
    expect((await setLink(client, { oneTimePasscode: { mode: "none" } })).oneTimePasscode.mode).toBe("none");
  });

  it("open a folder's contents too", async () => {
    const { client, as } = await openBox();
    const { sharedLink } = await client.sharedLinksFolders.addShareLinkToFolder(
      LEGAL,
      { sharedLink: {} },
      { fields: "shared_link" },
    );
    const headers = { boxapi: `shared_link=${sharedLink.url}` };
    expect((await as(JONAS).sharedLinksFolders.findFolderForSharedLink({}, headers)).name).toBe("Legal");
    expect((await as(JONAS).files.getFileById(KESTREL, { headers })).id).toBe(KESTREL);
    await expectError(as(JONAS).files.getFileById(INVOICE, { headers }), 404);
  });
});

describe("users and groups", () => {
  it("let only an admin act as another user, or manage one", async () => {
    const { client, as } = await openBox("box_starter", { impersonateUserId: JONAS });
    await expectError(as(MAYA).users.getUserMe(), 403);
    await expectError(client.users.createUser({ name: "New", login: "new@example.com" }), 403);
    await expectError(client.users.updateUserById(JONAS, { requestBody: { role: "coadmin" } }), 403);
    expect((await client.users.updateUserById(JONAS, { requestBody: { jobTitle: "Lead" } })).jobTitle).toBe("Lead");
  });

  it("are created, found, restricted and deleted", async () => {
    const { client, as } = await openBox();
    expect(getNames(await client.users.getUsers({ filterTerm: "nair" }))).toEqual(["Priya Nair"]);
    await expectError(
      client.users.createUser({ name: "Twin", login: "MAYA@example.com" }),
      409,
      "user_login_already_used",
    );
    const { id } = await client.users.createUser({ name: "Robot", isPlatformAccessOnly: true });
    const file = await uploadFile(as(id), "log.txt", "12345");
    expect((await as(id).users.getUserMe()).spaceUsed).toBe(5);
    await client.users.updateUserById(id, { requestBody: { status: "cannot_delete_edit" } });
    await expectError(as(id).files.deleteFileById(file.id), 403);

    await expectError(client.users.deleteUserById(id), 400);
    await client.users.deleteUserById(id, { queryParams: { force: true } });
    await expectError(client.users.getUserById(id), 404);
    await expectError(client.files.getFileById(file.id), 404, "not_found");
    await expectError(as(id).users.getUserMe(), 400);
    await expectError(client.users.deleteUserById(MAYA), 403);
  });

  it("give a group's members what is shared with it", async () => {
    const { client, as } = await openBox();
    const group = await client.groups.createGroup({ name: "Scanners" });
    await expectError(client.groups.updateGroupById(group.id, { requestBody: { name: "finance TEAM" } }), 409);
    const { id } = await client.memberships.createGroupMembership({ user: { id: JONAS }, group: { id: group.id } });
    await shareFolder(client, INBOX, { type: "group", id: group.id }, "viewer");
    await as(JONAS).files.getFileById(SCAN);
    expect((await client.listCollaborations.getGroupCollaborations(group.id)).totalCount).toBe(1);
    expect((await client.memberships.getUserMemberships(JONAS)).totalCount).toBe(2);

    await expectError(as(JONAS).memberships.getGroupMemberships(group.id), 403);
    await client.memberships.updateGroupMembershipById(id, { requestBody: { role: "admin" } });
    expect((await as(JONAS).memberships.getGroupMemberships(group.id)).entries).toMatchObject([{ id, role: "admin" }]);
    await client.groups.deleteGroupById(group.id);
    await expectError(as(JONAS).files.getFileById(SCAN), 404);
    expect(getNames(await client.groups.getGroups({ filterTerm: "prod" }))).toEqual(["Product team"]);
  });
});
