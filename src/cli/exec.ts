import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { InputError } from "../protocol/input-error.ts";
import { removeKeys } from "../runner/agents/command.ts";
import { routeProgram } from "../sdk/executors/program-routing.ts";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";
import { printNotice } from "./output.ts";

/** Runs a program with the vendors' hosts routed to an environment, and exits as the program does. */
export async function execProgram(
  program: string,
  args: string[],
  options: ServerOptions & { env: string },
): Promise<void> {
  process.exitCode = await withServer({ ...options, readOnly: true }, async (client) => {
    const { environmentId } = await client.getEnv(options.env);
    using routing = await routeProgram(environmentId, client.getBaseUrl(), printNotice);
    const child = spawn(program, args, { stdio: "inherit", env: { ...removeKeys(process.env), ...routing.variables } });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      // A terminal sends its SIGINT to the program too.
      process.on(signal, () => (signal === "SIGINT" && process.stdin.isTTY) || child.kill(signal));
    }
    const [code, signal] = (await once(child, "exit").catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`cannot run "${program}": ${error.code === "ENOENT" ? "no such program" : error.message}`);
    })) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  });
}
