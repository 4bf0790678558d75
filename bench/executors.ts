// The time of a trivial `execute`, and of one that calls a replica, against starting the bare interpreter.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { AgentDiff, BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy } from "../src/sdk/index.ts";
import type { Scenario } from "../test/support/scenario.ts";
import type { Measurement } from "../test/support/workload.ts";
import { SCENARIOS, toTemplateChoice } from "./run-lifecycle.ts";
import { measureMedian, measureTime } from "./timing.ts";

const SAMPLE_COUNT = 15;
/** An agent's calls have a model's turn between them. */
const PAUSE_MS = 150;

const runProgram = promisify(execFile);

export async function measureExecutors(serverUrl: string): Promise<Measurement[]> {
  const client = new AgentDiff({ baseUrl: serverUrl });
  const python = (await runProgram("python3", ["-c", "import sys; print(sys.executable)"])).stdout.trim();
  const scenario = SCENARIOS.find(({ read }) => read.json === undefined) as Scenario;
  return client.withEnv(toTemplateChoice(scenario), async (env) => {
    const url = env.environmentUrl + scenario.read.path;
    const languages = [
      {
        Executor: TypeScriptExecutorProxy,
        bare: () => once(new Worker("", { eval: true, execArgv: [] }), "exit"),
        trivial: "const one: number = 1; console.log(one)",
        request: `console.log(await (await fetch("${url}")).json())`,
      },
      {
        Executor: BashExecutorProxy,
        bare: () => runProgram("bash", ["-c", ":"]),
        trivial: "echo 1",
        request: `curl -f "${url}"`,
      },
      {
        Executor: PythonExecutorProxy,
        bare: () => runProgram(python, ["-c", ""]),
        trivial: "print(1)",
        request: `from urllib.request import urlopen\nprint(urlopen("${url}").read())`,
      },
    ];

    const measurements: Measurement[] = [];
    for (const { Executor, bare, trivial, request } of languages) {
      const executor = new Executor(env.environmentId, serverUrl);
      const execute = (code: string) => async () => {
        const { status, stderr } = await executor.execute(code);
        if (status !== "success") throw new Error(stderr);
      };
      const baseline = { name: "starting the bare runtime", ms: await measureWithPauses(bare, 0) };
      const name = `${executor.language} executor`;
      measurements.push(
        { name: `${name}, trivial, back to back`, ms: await measureWithPauses(execute(trivial), 0), baseline },
        { name: `${name}, trivial`, ms: await measureWithPauses(execute(trivial), PAUSE_MS), baseline },
        { name: `${name}, one request`, ms: await measureWithPauses(execute(request), PAUSE_MS), baseline },
      );
      await executor.close();
    }
    return measurements;
  });
}

function measureWithPauses(callback: () => Promise<unknown>, pauseMs: number): Promise<number> {
  return measureMedian(SAMPLE_COUNT, () => sleep(pauseMs).then(() => measureTime(callback)));
}
