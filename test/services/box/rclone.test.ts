import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { createTempDirectory, runCommand } from "../../support/command.ts";
import { requestPlatform, serverUrl } from "../../support/server.ts";
import { openBox } from "./support.ts";

const hasRclone = !spawnSync("rclone", ["version"]).error;

test.skipIf(!hasRclone && !process.env.AGENT_DIFF_SKIP_NOTHING)(
  "rclone copies, checks, moves and purges a directory tree under `agent-diff exec`",
  { timeout: 180_000 },
  async () => {
    const { env, call } = await openBox("box_base");
    const files = {
      "a.txt": "alpha",
      "deep/empty.txt": "",
      "deep/naïve name.md": "beta",
      "large.bin": randomBytes(51e6),
    };
    const cwd = createTempDirectory(
      Object.fromEntries(Object.entries(files).map(([name, data]) => [`tree/${name}`, data])),
    );
    const script = `
      export RCLONE_CONFIG=/dev/null RCLONE_BOX_ACCESS_TOKEN=any RCLONE_BOX_UPLOAD_CUTOFF=48M RCLONE_RETRIES=1
      rclone copy tree :box:first
      rclone check tree :box:first
      echo changed > tree/a.txt
      rclone sync tree :box:first
      rclone move :box:first :box:second/nested
      rclone moveto :box:second/nested/a.txt :box:second/b.txt
      rclone copyto :box:second/b.txt :box:second/nested/a.txt
      rclone check --download tree :box:second/nested
      rclone lsf --recursive --files-only :box: | sort
      rclone purge :box:second`;
    const command = ["exec", "--url", serverUrl, "--env", env.id, "--", "bash", "-ec", script];
    const { code, stdout, stderr } = await runCommand(command, { cwd });
    expect(code, stderr).toBe(0);
    expect(stdout.trim().split("\n")).toEqual([
      "second/b.txt",
      ...Object.keys(files).map((name) => `second/nested/${name}`),
    ]);
    expect((await call("GET", "/folders/0/items")).body.entries).toEqual([]);
    const { requests } = await requestPlatform("GET", `/env/${env.id}/requests?limit=1000`);
    expect(requests.filter(({ operation }) => operation === "upload_sessions.commit")).toMatchObject([{ status: 201 }]);
  },
);
