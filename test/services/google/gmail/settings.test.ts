import { expect, test } from "vitest";
import { getHeader, MAYA, NOOR, openGmail, toEmail } from "./support.ts";

test("labels are created, counted, changed, and removed from their messages", async () => {
  const { call } = await openGmail();
  const color = { textColor: "#ffffff", backgroundColor: "#4a86e8" };
  const { id } = await call("labels.create", { requestBody: { name: "Later", color } });
  const ids = ["199b9a1c40a10001", "199c8f03a2c30003"];
  await call("messages.batchModify", { requestBody: { ids, addLabelIds: [id] } });
  const counts = { messagesTotal: 2, messagesUnread: 1, threadsTotal: 1, threadsUnread: 1 };
  expect(await call("labels.get", { id })).toMatchObject({ type: "user", ...counts });
  expect(await call("labels.patch", { id, requestBody: { name: "Soon" } })).toMatchObject({ name: "Soon", color });
  expect((await call("labels.update", { id, requestBody: { name: "Soon" } })).color).toBeUndefined();
  expect((await call("labels.list")).labels).toHaveLength(14 + 5);
  await call("labels.delete", { id });
  expect((await call("messages.get", { id: ids[0] })).labelIds).not.toContain(id);
});

test("a filter applies to later mail, and cannot forward to an unverified address", async () => {
  const { call, send, search } = await openGmail("gmail_base");
  expect(await call("settings.filters.list")).toEqual({});
  const requestBody = { criteria: { subject: "report" }, action: { addLabelIds: ["STARRED"] } };
  const { id } = await call("settings.filters.create", { requestBody });
  expect(await call("settings.filters.get", { id })).toEqual({ id, ...requestBody });
  await expect(call("settings.filters.create", { requestBody })).rejects.toThrow("already exists");
  const sent = await send("To: agent@example.com\nSubject: Weekly report\n\nDone");
  expect(await search("is:starred")).toEqual([sent.id]);
  await call("settings.filters.delete", { id });

  const forwardingEmail = "ann@outside.example";
  await call("settings.forwardingAddresses.create", { requestBody: { forwardingEmail } });
  expect((await call("settings.forwardingAddresses.get", { forwardingEmail })).verificationStatus).toBe("pending");
  const forwarding = { ...requestBody, action: { forward: forwardingEmail } };
  await expect(call("settings.filters.create", { requestBody: forwarding })).rejects.toThrow("forwarding address");
});

test("deleting a forwarding address stops automatic forwarding", async () => {
  const { call } = await openGmail();
  await call("settings.forwardingAddresses.create", { requestBody: { forwardingEmail: MAYA } });
  const requestBody = { enabled: true, emailAddress: MAYA, disposition: "archive" };
  expect(await call("settings.updateAutoForwarding", { requestBody })).toEqual(requestBody);
  await call("settings.forwardingAddresses.delete", { forwardingEmail: MAYA });
  expect(await call("settings.getAutoForwarding")).toEqual({ enabled: false });
});

test("the vacation responder and the language are stored", async () => {
  const { call } = await openGmail();
  const defaults = { enableAutoReply: false, responseSubject: "", restrictToContacts: false };
  expect(await call("settings.getVacation")).toEqual(defaults);
  const requestBody = { enableAutoReply: true, responseBodyHtml: "<b>Away</b>", startTime: 1762146000000 };
  await call("settings.updateVacation", { requestBody });
  expect(await call("settings.getVacation")).toEqual({ ...defaults, ...requestBody, startTime: "1762146000000" });
  await call("settings.updateLanguage", { requestBody: { displayLanguage: "en-GB" } });
  expect(await call("settings.getLanguage")).toEqual({ displayLanguage: "en-GB" });
});

test("mail is sent from the default send-as address, and never from a colleague's", async () => {
  const { call, send } = await openGmail();
  const sendAsEmail = toEmail("product");
  await call("settings.sendAs.create", { requestBody: { sendAsEmail, displayName: "Product" } });
  await call("settings.sendAs.create", { requestBody: { sendAsEmail: MAYA } });
  await call("settings.sendAs.verify", { sendAsEmail: MAYA });
  await call("settings.sendAs.patch", { sendAsEmail, requestBody: { isDefault: true } });
  const { id } = await send(`From: ${MAYA}\nTo: ann@outside.example\n\nHello`);
  expect(getHeader(await call("messages.get", { id }), "From")).toBe(`Product <${sendAsEmail}>`);
  await call("settings.sendAs.delete", { sendAsEmail });
  expect((await call("settings.sendAs.list")).sendAs[0]).toMatchObject({
    sendAsEmail: NOOR,
    isPrimary: true,
    isDefault: true,
  });
});
