// Covers the parts of the common layer that Calendar does not use.
import { expect, test } from "vitest";
import { z } from "zod";
import { createOperationFactory } from "../../../../src/service-kit/operation.ts";
import { createGoogleApi, RawResponse } from "../../../../src/services/google/common/api.ts";
import { createGoogleErrorFormatter, createNotFoundError } from "../../../../src/services/google/common/errors.ts";

const defineOperation = createOperationFactory();
const file = { id: "1", name: "a.txt", size: "5" };
const api = createGoogleApi(
  [
    defineOperation({
      name: "files.get",
      method: "GET",
      path: "/files/:id",
      query: z.object({ alt: z.enum(["json", "media"]).optional() }),
      run: (_, { query }) => (query.alt === "media" ? new RawResponse({ status: 200, body: "hello" }) : file),
    }),
    defineOperation({ name: "files.create", method: "POST", path: "/upload/files", upload: true, run: () => file }),
  ],
  { pathPrefix: "/drive/v3", maxBatchSize: 2, getUser: () => ({}), getFields: () => ({ default: "id,name" }) },
);

function buildRequest(method, target, { headers, body = "" } = {}) {
  const url = new URL(target, "http://localhost");
  return { method, path: url.pathname, query: url.searchParams, headers: new Headers(headers), body };
}

const sendRequest = (method, target) => api.route(buildRequest(method, target)).run({});

test("default fields apply unless the request has fields", () => {
  expect(sendRequest("GET", "/drive/v3/files/1").body).toBe('{"id":"1","name":"a.txt"}');
  expect(JSON.parse(sendRequest("GET", "/files/1?fields=*").body)).toEqual(file);
});

test("only an operation that declares alt accepts alt=media, and none accepts callback", () => {
  expect(sendRequest("GET", "/files/1?alt=media").body).toBe("hello");
  expect(() => sendRequest("POST", "/upload/files?alt=media")).toThrow("Only alt=json");
  expect(() => sendRequest("GET", "/files/1?callback=f")).toThrow("JSONP");
});

test("the version prefix may follow /upload and /batch", () => {
  expect(api.isUpload(buildRequest("POST", "/upload/drive/v3/files"))).toBe(true);
  const routeBatch = (partCount) =>
    api.route(
      buildRequest("POST", "/batch/drive/v3", {
        headers: { "content-type": "multipart/mixed; boundary=b" },
        body: `${"--b\nContent-Type: application/http\n\nGET /drive/v3/files/1\n".repeat(partCount)}--b--`,
      }),
    );
  expect(routeBatch(2).parts.map((part) => api.route(part).operation)).toEqual(["files.get", "files.get"]);
  expect(() => routeBatch(3)).toThrow("The batch has 3 requests; the maximum is 2.");
});

const errors = [{ domain: "global", reason: "notFound", message: "Not Found" }];

test.each([
  ["legacy", { errors }],
  ["rpc", { status: "NOT_FOUND" }],
  ["both", { errors, status: "NOT_FOUND" }],
])("the %s error format", (format, expected) => {
  const body = createGoogleErrorFormatter(format).toBody(createNotFoundError());
  expect(body).toEqual({ error: { code: 404, message: "Not Found", ...expected } });
});
