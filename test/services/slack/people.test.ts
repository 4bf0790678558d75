import { describe, expect, test } from "vitest";
import { requestPlatform } from "../../support/server.ts";
import { createMinimalWorkspace } from "../../support/slack.ts";
import {
  BOT,
  BUGS,
  DEACTIVATED,
  DIEGO,
  getErrorCode,
  HARU,
  INGRID,
  listChanges,
  MAYA,
  NOW,
  openSlack,
  TESS,
} from "./support.ts";

test("the caller, the team and its bot describe each other", async () => {
  const { slack } = await openSlack();
  const me = await slack.auth.test();
  expect(me).toMatchObject({ user_id: BOT, user: "scout", team: "Tidepool", url: "https://tidepool.slack.com/" });
  expect((await slack.bots.info({ bot: me.bot_id })).bot).toMatchObject({ user_id: BOT, name: "Scout" });
  expect((await slack.team.info()).team).toMatchObject({ id: me.team_id, domain: "tidepool" });
  expect((await slack.auth.teams.list()).teams).toEqual([{ id: me.team_id, name: "Tidepool" }]);
  expect(await slack.users.identity({})).toMatchObject({ user: { id: BOT }, team: { id: me.team_id } });
  expect((await slack.emoji.list()).emoji["ship-it"]).toBe("alias:rocket");
  expect((await slack.api.test({ foo: "bar" })).args).toEqual({ foo: "bar" });
  expect(await getErrorCode(slack.api.test({ error: "my_error" }))).toBe("my_error");
  expect(await getErrorCode(slack.bots.info({ bot: "B02TESS0008" }))).toBe("bot_not_found");
});

test("users have roles, and offsets that follow daylight saving", async () => {
  const { slack, env } = await openSlack();
  const getUserInfo = async (user) => (await slack.users.info({ user })).user;
  expect(await getUserInfo(MAYA)).toMatchObject({
    is_admin: true,
    is_owner: true,
    tz_offset: -5 * 3600,
    tz_label: "Eastern Standard Time",
  });
  expect(await getUserInfo(DEACTIVATED)).toMatchObject({ deleted: true, is_admin: false });
  await env.advanceClock(7 * 86_400);
  expect((await getUserInfo(MAYA)).tz_offset).toBe(-4 * 3600);
  expect((await slack.users.lookupByEmail({ email: "Tess.Moreau@tidepool.example" })).user.id).toBe(TESS);
  expect(await getErrorCode(slack.users.lookupByEmail({ email: "felix.brandt@tidepool.example" }))).toBe(
    "users_not_found",
  );
});

test("a deactivated user can do nothing", async () => {
  const { slack } = await openSlack(DEACTIVATED);
  expect(await getErrorCode(slack.auth.test())).toBe("account_inactive");
});

describe("profiles", () => {
  test("a status lasts until it expires", async () => {
    const { slack, env } = await openSlack(TESS);
    const status = { status_text: "Lunch", status_emoji: ":ramen:", status_expiration: NOW + 60 };
    await slack.users.profile.set({ profile: status });
    expect((await slack.users.profile.get({})).profile).toMatchObject(status);
    await env.advanceClock(61);
    expect((await slack.users.profile.get({})).profile).toMatchObject({
      status_text: "",
      status_emoji: "",
      status_expiration: 0,
    });
  });

  test("names stay consistent, and a profile that was read can be sent back", async () => {
    const { slack, env } = await openSlack(TESS);
    const { profile } = await slack.users.profile.get({});
    await slack.users.profile.set({ profile: { ...profile, title: "Lead" } });
    expect(await listChanges(env)).toEqual(["~users"]);
    const renamed = await slack.users.profile.set({ name: "last_name", value: "Noël" });
    expect(renamed.profile).toMatchObject({ real_name: "Tess Noël", real_name_normalized: "Tess Noel", title: "Lead" });
  });

  test("bad changes are rejected, and only admins change others", async () => {
    const [member, admin] = await Promise.all([openSlack(TESS), openSlack(DIEGO)]);
    const setProfile = ({ slack }, profile, user) => getErrorCode(slack.users.profile.set({ profile, user }));
    expect(await setProfile(member, { status_text: "x".repeat(101) })).toBe("too_long");
    expect(await setProfile(member, { status_emoji: ":nonesuch:" })).toBe("profile_status_set_failed_not_valid_emoji");
    expect(await setProfile(member, { nickname: "T" })).toBe("invalid_profile");
    expect(await setProfile(member, { title: "x" }, HARU)).toBe("not_admin");
    expect(await setProfile(admin, { title: "x" }, MAYA)).toBe("cannot_update_admin_user");
    expect(await setProfile(admin, { email: "maya.raman@tidepool.example" }, HARU)).toBe("email_taken");
    expect(await setProfile(admin, { email: "haru@tidepool.example" }, HARU)).toBe("no error");
  });

  test("a photo can be fetched until it is deleted", async () => {
    const { slack } = await openSlack();
    const image = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff]);
    const url = (await slack.users.setPhoto({ image })).profile.image_72;
    expect(Buffer.from(await (await fetch(url)).arrayBuffer())).toEqual(image);
    await slack.users.deletePhoto({});
    expect((await fetch(url)).status).toBe(404);
  });
});

test("presence and snoozes", async () => {
  const { slack, env } = await openSlack(TESS);
  expect((await slack.users.getPresence({ user: HARU })).presence).toBe("away");
  await slack.users.setPresence({ presence: "away" });
  expect(await slack.users.getPresence({})).toMatchObject({ presence: "away", manual_away: true });
  await slack.users.setPresence({ presence: "auto" });
  expect((await slack.users.getPresence({})).presence).toBe("active");

  expect(await slack.dnd.setSnooze({ num_minutes: 10 })).toMatchObject({
    snooze_enabled: true,
    snooze_endtime: NOW + 600,
  });
  const { users } = await slack.dnd.teamInfo({ users: `${TESS},${HARU}` });
  expect([users[TESS].dnd_enabled, users[HARU].dnd_enabled]).toEqual([true, false]);
  await env.advanceClock(601);
  expect(await getErrorCode(slack.dnd.endSnooze())).toBe("snooze_not_active");
  for (const end of [slack.dnd.endSnooze, slack.dnd.endDnd]) {
    await slack.dnd.setSnooze({ num_minutes: 10 });
    await end();
    expect((await slack.dnd.info()).snooze_enabled).toBe(false);
  }
});

describe("user groups", () => {
  test("are created, filled, changed and disabled", async () => {
    const { usergroups } = (await openSlack()).slack;
    const usergroup = (await usergroups.create({ name: "Web", handle: "web", channels: BUGS })).usergroup.id;
    await usergroups.users.update({ usergroup, users: `${TESS},${HARU}` });
    const updated = await usergroups.update({ usergroup, name: "Web team", handle: "web", include_count: true });
    expect(updated.usergroup).toMatchObject({ name: "Web team", user_count: 2, prefs: { channels: [BUGS] } });
    const listHandles = async (args) => (await usergroups.list(args)).usergroups.map(({ handle }) => handle);
    expect((await usergroups.disable({ usergroup })).usergroup.date_delete).toBe(NOW);
    expect(await listHandles()).toEqual(["engineers", "oncall"]);
    expect(await listHandles({ include_disabled: true })).toContain("web");
    await usergroups.enable({ usergroup });
    expect((await usergroups.users.list({ usergroup })).users).toEqual([HARU, TESS]);
  });

  test("replace only the members that differ, and reject conflicts", async () => {
    const { slack, env } = await openSlack();
    const setUsers = (users) => getErrorCode(slack.usergroups.users.update({ usergroup: "S01ONCALL01", users }));
    await setUsers(`${INGRID},${TESS}`);
    expect(await listChanges(env)).toEqual(["+usergroup_members", "~usergroups"]);
    expect([await setUsers(""), await setUsers(DEACTIVATED)]).toEqual(["no_users_provided", "invalid_users"]);
    expect(await getErrorCode(slack.usergroups.create({ name: "on call" }))).toBe("name_already_exists");
    expect(await getErrorCode(slack.usergroups.create({ name: "Bugs", handle: "bugs" }))).toBe("handle_already_exists");
  });
});

test("a template's custom profile fields are listed, labelled and validated", async () => {
  const name = `fields-${crypto.randomUUID()}`;
  const profile_fields = [
    { field_id: "Xf1", label: "Office", type: "options_list", possible_values: ["Paris"] },
    { field_id: "Xf2", label: "Badge", is_hidden: true },
  ];
  await requestPlatform("POST", "/templates", {
    service: "slack",
    name,
    tables: { ...createMinimalWorkspace(), profile_fields },
  });
  const { slack } = await openSlack("U1", name);
  expect((await slack.team.profile.get({ visibility: "visible" })).profile.fields).toMatchObject([
    { id: "Xf1", possible_values: ["Paris"] },
  ]);
  expect(await getErrorCode(slack.users.profile.set({ name: "Xf1", value: "Rome" }))).toBe("invalid_profile");
  await slack.users.profile.set({ name: "Xf1", value: "Paris" });
  expect((await slack.users.profile.get({ include_labels: true })).profile.fields).toEqual({
    Xf1: { value: "Paris", label: "Office" },
  });
});
