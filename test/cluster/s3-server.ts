import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { vi } from "vitest";

const BUCKET = "agent-diff";

async function findFreePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Starts SeaweedFS on loopback, with one bucket. Returns the variables with which workerd finds it. */
export async function startS3Server(directory) {
  const portFlags = ["s3", "master", "volume", "filer"].flatMap((name) => [`${name}.port`, `${name}.port.grpc`]);
  const ports = await findFreePorts(portFlags.length);
  const identities = [
    { name: "anonymous", actions: ["Admin"] },
    { name: "workerd", actions: ["Admin"], credentials: [{ accessKey: "test", secretKey: "test" }] },
  ];
  writeFileSync(`${directory}/s3.json`, JSON.stringify({ identities }));
  const args = [
    ...["server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", `-dir=${directory}`, "-s3.port.iceberg=0"],
    `-s3.config=${directory}/s3.json`,
    ...["-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=0"],
    ...[`-filer.localSocket=${directory}/filer.sock`, `-s3.localSocket=${directory}/s3.sock`],
    ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
  ];
  const child = spawn("weed", args, { cwd: directory, stdio: "ignore", env: { PATH: process.env.PATH } });
  await once(child, "spawn").catch((cause) => {
    throw new Error("cannot start `weed`: install SeaweedFS and add it to PATH", { cause });
  });
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const put = async (path) => {
    const response = await fetch(`${endpoint}/${path}`, { method: "PUT", body: path === BUCKET ? undefined : "x" });
    if (!response.ok) throw new Error(`PUT ${path}: ${response.status} ${await response.text()}`);
  };
  try {
    // SeaweedFS allocates a bucket's volumes on its first write, which takes too long for workerd's lease.
    for (const path of [BUCKET, `${BUCKET}/warm-up`])
      await vi.waitFor(() => put(path), { timeout: 60_000, interval: 500 });
  } catch (error) {
    await stop();
    throw error;
  }
  const env = {
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "test",
  };
  return { bucket: `s3://${BUCKET}/cluster`, env, stop };
}
