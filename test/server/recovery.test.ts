import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { pidtree } from "pidtree";
import { describe, expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { findLockOwner } from "../../src/server/data-lock.ts";
import { startServer } from "../../src/server/index.ts";
import { createTempDirectory, projectRoot } from "../support/command.ts";
import { BOX, SLACK, uploadToBox } from "../support/hosted.ts";
import { getAddedTexts, postMessage } from "../support/slack.ts";

const POLL = { timeout: 60_000, interval: 200 };

async function findWorkerdPid(data) {
  const pids = await pidtree(findLockOwner(data).pid);
  return pids.find((pid) => readlinkSync(`/proc/${pid}/exe`).endsWith("workerd"));
}

describe.runIf(process.platform === "linux")("the server", () => {
  test("comes back on its port, with its data, after a crash and after connections past the file limit", async () => {
    const data = createTempDirectory();
    await using server = await startServer({ data });
    const client = new AgentDiff({ baseUrl: server.url, maxRetries: 0 });
    const env = await client.openEnv(SLACK);
    const readTexts = () => env.diff().then(getAddedTexts);
    await postMessage(env.environmentUrl, "one");

    process.kill(await findWorkerdPid(data), "SIGKILL");
    await expect.poll(readTexts, POLL).toEqual(["one"]);
    await postMessage(env.environmentUrl, "two");

    const pid = await findWorkerdPid(data);
    execFileSync("prlimit", [`--pid=${pid}`, `--nofile=${readdirSync(`/proc/${pid}/fd`).length + 20}`]);
    const sockets = Array.from({ length: 200 }, () => connect(new URL(server.url).port, "127.0.0.1").resume());
    await Promise.any(
      sockets.map((socket) => new Promise((resolve) => socket.on("error", () => {}).on("close", resolve))),
    );
    for (const socket of sockets) socket.destroy();
    await expect.poll(readTexts, POLL).toEqual(["one", "two"]);
  });

  const UNSHARE = ["--map-root-user", "--mount"];
  const canMount = spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "tmpfs", "/tmp"]).status === 0;

  test.runIf(canMount)("reports a full disk in errors and in /health, and recovers when there is space", async () => {
    const data = createTempDirectory();
    const script = 'mount -t tmpfs -o size=48m tmpfs "$1" && exec "$2" dist/cli/main.js serve --port 0 --data "$1"';
    const options = { cwd: projectRoot, env: { PATH: process.env.PATH }, stdio: ["ignore", "pipe", "ignore"] };
    const child = spawn("unshare", [...UNSHARE, "sh", "-c", script, "sh", data, process.execPath], options);
    const exited = once(child, "exit");
    onTestFinished(() => child.kill() && exited);
    const client = new AgentDiff({ baseUrl: /http:\S+/.exec(await once(child.stdout, "data"))[0], maxRetries: 0 });
    const [env, box] = [await client.openEnv(SLACK), await client.initEnv(BOX)];
    await postMessage(env.environmentUrl, "before");

    const filler = `/proc/${child.pid}/root${data}/filler`;
    expect(() => writeFileSync(filler, Buffer.alloc(48 * 1024 * 1024))).toThrow("ENOSPC");
    const diskFull = { status: 507, message: expect.stringContaining("data directory is full") };
    await expect(client.health()).rejects.toMatchObject(diskFull);
    await expect(client.initEnv(SLACK)).rejects.toMatchObject(diskFull);
    await expect(uploadToBox(box.environmentUrl, "bytes")).rejects.toThrow("upload: 507");

    rmSync(filler);
    await expect.poll(() => client.health().then(({ status }) => status), POLL).toBe("healthy");
    await expect.poll(() => env.diff().then(getAddedTexts), POLL).toEqual(["before"]);
    expect((await postMessage((await client.initEnv(SLACK)).environmentUrl, "after")).ok).toBe(true);
  });
});
