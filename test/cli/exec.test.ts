// The vendor here is the Notes service, whose host is under a reserved domain: no failure could reach a real one.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { authorityCertificate, getSecureContext } from "../../src/sdk/executors/certificates.ts";
import { startNotesServer } from "../service-kit/notes/server.ts";
import { workload } from "../service-kit/notes/workload.ts";
import { createTempDirectory, runCommand, startCommand } from "../support/command.ts";

const NOTES = "https://api.notes.example/v1/notes";
const server = await startNotesServer();
afterAll(() => server.close());
const client = new AgentDiff({ baseUrl: server.url });
const { templateId } = await client.createTemplate({ service: "notes", name: "notes", ...workload.template(1) });
const { environmentId } = await client.initEnv({ templateId });

const getArguments = (...command) => ["exec", "--env", environmentId, "--url", server.url, "--", ...command];
const exec = (command, options) => runCommand(getArguments(...command), options);

async function listen(listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close());
  return listener.address().port;
}

const nodeFetch = `fetch("${NOTES}").then((response) => response.text()).then(console.log)`;
const pythonGet = `import urllib.request; print(urllib.request.urlopen("${NOTES}").read())`;
const pythonWithoutProxy = `import http.client; c = http.client.HTTPSConnection("api.notes.example"); c.request("GET", "/v1/notes"); print(c.getresponse().read())`;
const reducedNodeChild = `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(nodeFetch)}], { env: {}, stdio: "inherit" })`;
const reducedPythonChild = `import subprocess; subprocess.run(["curl", "-sS", "${NOTES}"], env={"PATH": "/usr/bin:/bin"})`;

test.for([
  ["curl", ["curl", "-sS", NOTES]],
  ["Node", ["node", "-e", nodeFetch]],
  ["Python", ["python3", "-c", pythonGet]],
  ["Python that ignores the proxy variables", ["python3", "-c", pythonWithoutProxy]],
  ["a child that Node starts with a reduced environment", ["node", "-e", reducedNodeChild]],
  ["a child that Python starts with a reduced environment", ["python3", "-c", reducedPythonChild]],
])("%s reaches the replica, although NO_PROXY excludes every host", async ([, command]) => {
  expect(await exec(command, { env: { NO_PROXY: "*" } })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Note 0"),
  });
});

test("another host is reached with its own certificate, directly or through the user's proxy", async () => {
  const options = { SNICallback: (host, done) => done(null, getSecureContext(host)) };
  const port = await listen(createSecureServer(options, (_, response) => response.end("from the model")));
  const cwd = createTempDirectory({ "model.pem": authorityCertificate });
  const command = ["curl", "-sS", "--noproxy", "", "--cacert", "model.pem", `https://localhost:${port}/`];
  expect((await exec(command, { cwd })).stdout).toBe("from the model");

  const tunnels = [];
  const proxy = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, headers["proxy-authorization"]]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket
      .on("error", () => {})
      .pipe(connect(port, "127.0.0.1").on("error", () => {}))
      .pipe(socket);
  });
  const env = { HTTPS_PROXY: `http://ada:secret@127.0.0.1:${await listen(proxy)}` };
  expect((await exec(command, { cwd, env })).stdout).toBe("from the model");
  expect(tunnels).toEqual([[`localhost:${port}`, `Basic ${btoa("ada:secret")}`]]);

  const untrusted = await exec([
    "node",
    "-e",
    `fetch("https://localhost:${port}/").catch((error) => console.log(error.cause.code))`,
  ]);
  expect(untrusted.stdout).toMatch(/CERT|SIGNATURE/);
});

test("input and output stream, the exit code is the program's, and the platform's key is withheld", async () => {
  const script = 'echo "ready$AGENT_DIFF_API_KEY"; read line; echo "$line"; exit 3';
  const { child, finished } = startCommand(getArguments("sh", "-c", script), {
    env: { AGENT_DIFF_API_KEY: "the-platform-key" },
  });
  await once(child.stdout, "data");
  child.stdin.end("typed\n");
  expect(await finished).toMatchObject({ code: 3, stdout: "ready\ntyped\n" });
  expect((await exec(["no-such-program"])).stderr).toContain('cannot run "no-such-program"');
});

test("the runner routes an agent command's hard-coded URL", async () => {
  const assertions = [{ diff_type: "added", entity: "notes", where: { title: "Plan" } }];
  await client.createTestSuite({ name: "Notes", templateName: "notes", tests: [{ name: "Add", assertions }] });
  const command = `curl -sS ${NOTES} -d '{"title": "Plan"}'`;
  await runCommand(["run", "--suite", "Notes", "--url", server.url, "--agent-command", command], {
    cwd: createTempDirectory(),
  });
  expect((await client.listRuns()).runs.map(({ passed }) => passed)).toEqual([true]);
});
