import type { Scenario } from "../scenario.ts";

const MESSAGES = "/gmail/v1/users/me/messages";

const raw = Buffer.from("To: ann@elsewhere.example\r\nSubject: A timed message\r\n\r\nHello").toString("base64url");

export const scenario: Scenario = {
  service: "gmail",
  template: "gmail_starter",
  read: { path: `${MESSAGES}?q=is:unread` },
  write: { path: `${MESSAGES}/send`, json: { raw } },
  entity: "messages",
  heavyRequests: {
    "a batch of 100 thread searches": {
      method: "POST",
      path: "/batch/gmail/v1",
      headers: { "content-type": "multipart/mixed; boundary=b" },
      body: `${"--b\nContent-Type: application/http\n\nGET /gmail/v1/users/me/threads?q=notes\n\n\n".repeat(100)}--b--`,
    },
  },
};
