import { execSync } from "node:child_process";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BashExecutorProxy } from "../../../dist/sdk/executors/index.js";
import { createExecutor, externalServer, findPythonWithModule, replicaPath, server, vendor } from "./support.ts";

const curlPath = execSync("command -v curl", { encoding: "utf8" }).trim();
const put = "-X PUT -d héllo";
const nodeRequest = (url) => `
  import http from "node:http"; import https from "node:https";
  (${url.startsWith("https")} ? https : http).request("${url}", { method: "PUT" }, (reply) => reply.pipe(process.stdout)).end("héllo");`;

// Each sends "héllo" by PUT, and prints the reply.
const CLIENTS = [
  [
    "fetch",
    "typescript",
    (url) => `console.log(await (await fetch("${url}", { method: "PUT", body: "héllo" })).text())`,
  ],
  [
    "a Request",
    "typescript",
    (url) => `const reply = await globalThis.fetch(new Request(new URL("${url}"), { method: "PUT", body: "héllo" }));
      console.log(await reply.text())`,
  ],
  ...[
    ["node-fetch", {}],
    ["node-fetch where it is not installed", { packagesFrom: "/" }],
  ].map(([name, options]) => [
    name,
    "typescript",
    (url) => `import fetch from "node-fetch";
      console.log(await (await fetch("${url}", { method: "PUT", body: "héllo" })).text())`,
    options,
  ]),
  [
    "an npm package",
    "typescript",
    (url) => `import { request } from "gaxios";
      const { data } = await request({ url: "${url}", method: "PUT", body: "héllo", validateStatus: () => true });
      console.log(JSON.stringify(data))`,
  ],
  ["node:http", "typescript", nodeRequest],
  [
    "curl from TypeScript",
    "typescript",
    (url) => `require("child_process").execSync("curl ${put} '${url}'", { stdio: "inherit" })`,
  ],
  ["curl", "bash", (url) => `curl ${put} '${url}' | cat`],
  ["curl --url", "bash", (url) => `curl ${put} --url '${url}'`],
  ["curl by its full path", "bash", (url) => `${curlPath} ${put} '${url}'`],
  ["curl under xargs", "bash", (url) => `echo '${url}' | xargs curl ${put}`],
  ["curl in a child shell", "bash", (url) => `sh -c "curl ${put} '${url}'"`],
  ["curl in a script", "bash", (url) => `printf '#!/bin/sh\\ncurl ${put} "$1"' > get; chmod +x get; ./get '${url}'`],
  ["curl with a config on stdin", "bash", (url) => `echo 'url = "${url}"' | curl ${put} -K -`],
  ["curl --noproxy", "bash", (url) => `curl --noproxy '*' ${put} '${url}'`],
  ["curl without its config", "bash", (url) => `curl -q -s ${put} '${url}'`],
  ["node from Bash", "bash", (url) => `cat > get.mjs <<'END'\n${nodeRequest(url)}\nEND\n'${process.execPath}' get.mjs`],
  [
    "urllib",
    "python",
    (url) => `
from urllib.request import HTTPError, Request, urlopen
try:
    print(urlopen(Request("${url}", "héllo".encode(), method="PUT")).read().decode())
except HTTPError as error:
    print(error.read().decode())`,
    { interpreter: findPythonWithModule("urllib") },
  ],
  [
    "http.client",
    "python",
    (url) => `
import http.client
connection = http.client.${url.startsWith("https") ? "HTTPS" : "HTTP"}Connection("${new URL(url).host}")
connection.request("PUT", "${url.slice(new URL(url).origin.length)}", "héllo".encode())
print(connection.getresponse().read().decode())`,
    { interpreter: findPythonWithModule("urllib") },
  ],
  [
    "requests",
    "python",
    (url) => `import requests\nprint(requests.Session().put("${url}", data="héllo".encode()).text)`,
    { interpreter: findPythonWithModule("requests") },
  ],
  [
    "httpx",
    "python",
    (url) => `import httpx\nprint(httpx.put("${url}", content="héllo").text)`,
    { interpreter: findPythonWithModule("httpx") },
  ],
  [
    "async httpx with its own transport",
    "python",
    (url) => `
import asyncio, httpx
client = httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(retries=1))
print(asyncio.run(client.put("${url}", content="héllo")).text)`,
    { interpreter: findPythonWithModule("httpx") },
  ],
];

afterEach(() => {
  vi.unstubAllEnvs();
  externalServer.requests.length = 0;
  server.requests.length = 0;
});

for (const [name, language, program, options] of CLIENTS) {
  describe.skipIf(language === "python" && !options.interpreter)(name, () => {
    const send = async (url, more) => {
      const result = await createExecutor(language, { ...options, ...more }).execute(program(url));
      expect(result, result.stderr).toMatchObject({ status: "success" });
      return { reply: JSON.parse(result.stdout), stderr: result.stderr };
    };

    test("reaches the replica with its method, query and body", async () => {
      const { reply } = await send(`${vendor}/api/x?a=b%20c`);
      expect(reply).toMatchObject({ method: "PUT", url: `${replicaPath}/api/x?a=b%20c`, body: "héllo" });
      expect(JSON.stringify(reply)).not.toContain("the-token");
    });

    test("is rejected another host, in words", async () => {
      const { reply, stderr } = await send(`${externalServer.url}/secret`);
      expect(reply.error).toContain(`The request to ${externalServer.url}/secret was refused`);
      expect(stderr).toContain(reply.error);
      expect(externalServer.requests).toEqual([]);
    });
  });
}

describe.each([CLIENTS[0], CLIENTS.find(([name]) => name === "curl")])("%s", (_name, language, program) => {
  const send = async (url, options) =>
    JSON.parse((await createExecutor(language, options).execute(program(url))).stdout);

  test("is rejected the platform API, even where its host is allowed", async () => {
    const reply = await send(`${server.url}/api/platform/testSuites`, { allowHosts: ["127.0.0.1"] });
    expect(reply.error).toContain("was refused");
    expect(server.requests).toEqual([]);
  });

  test("is rejected in words over TLS too", async () => {
    expect((await send(`https://other.localhost:${externalServer.port}/`)).error).toContain("was refused");
  });

  test("reaches an allowed host", async () => {
    const reply = await send(`${externalServer.url}/open`, { allowHosts: [`127.0.0.1:${externalServer.port}`] });
    expect(reply).toMatchObject({ url: "/open", body: "héllo" });
  });

  test("ignores the caller's proxy variables", async () => {
    for (const name of ["https_proxy", "HTTPS_PROXY", "http_proxy", "ALL_PROXY"]) vi.stubEnv(name, externalServer.url);
    for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "*");
    expect((await send(`${vendor}/x`)).url).toBe(`${replicaPath}/x`);
    expect(externalServer.requests).toEqual([]);
  });
});

test("a redirect is followed to the replica's own URL, and not to the platform", async () => {
  const follow = async (path) =>
    JSON.parse((await createExecutor("bash").execute(`curl -L '${vendor}/?redirect=${path}'`)).stdout);
  expect((await follow(`${replicaPath}/download`)).url).toBe(`${replicaPath}/download`);
  expect((await follow("/api/platform/tests/1")).error).toContain("was refused");
});

test("curl uploads a large file whole, and shows only the replica's headers", async () => {
  const { stdout } = await createExecutor("bash").execute(`
    head -c 3000000 /dev/zero | tr '\\0' x > big
    curl -F file=@big ${vendor}/upload -o /dev/null
    curl -i ${vendor}/ | grep -c ^HTTP/`);
  expect(server.requests[0].body).toContain("x".repeat(3_000_000));
  expect(stdout).toBe("1\n");
});

test.skipIf(!findPythonWithModule("urllib"))("Python is rejected on a bare socket too", async () => {
  const { stdout } = await createExecutor("python").execute(`
import socket
connection = socket.socket()
connection.connect(("127.0.0.1", ${externalServer.port}))
connection.sendall(b"GET / HTTP/1.0\\r\\nHost: 127.0.0.1:${externalServer.port}\\r\\n\\r\\n")
print(connection.makefile().read())`);
  expect(stdout).toContain(`The request to ${externalServer.url}/ was refused`);
});

test("a server that does not answer is named", async () => {
  const executor = new BashExecutorProxy("env-1", server.url.replace("http:", "https:"));
  const { stdout } = await executor.execute(`curl ${vendor}/`);
  expect(JSON.parse(stdout).error).toContain(`got no response from 127.0.0.1:${server.port}`);
});

test("a proxy tunnel works when the gateway's handshake arrives before the request is sent", async () => {
  const result = await createExecutor("typescript").execute(`
    import { once } from "node:events"; import http from "node:http"; import tls from "node:tls";
    const { host, hostname } = new URL("${vendor}");
    const [, socket] = await once(http.request(process.env.HTTPS_PROXY, { method: "CONNECT", path: host }).end(), "connect");
    const secure = tls.connect({ socket, servername: hostname });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    const [reply] = await once(http.get("http://" + host + "/api/x", { createConnection: () => secure }), "response");
    reply.pipe(process.stdout);`);
  expect(result, result.stderr).toMatchObject({ status: "success" });
  expect(JSON.parse(result.stdout).url).toBe(`${replicaPath}/api/x`);
});

test("replaces urllib's user agent, which Cloudflare is reported to block", async () => {
  const code =
    'import urllib.request\nprint(urllib.request.urlopen("https://slack.com/api/auth.test").read().decode())';
  const { stdout } = await createExecutor("python").execute(code);
  expect(JSON.parse(stdout).headers["user-agent"]).toBe("agent-diff");
});
