import { ChildProcess } from "node:child_process";
import { resolve } from "node:path";

/** The options as `child_process` passes them to its two lowest functions, through which every other goes. */
interface Launch<Stdio> {
  file: string;
  args: string[];
  cwd?: string;
  stdio: Stdio;
}

interface Starter {
  spawn(this: ChildProcess, launch: Launch<string | unknown[] | undefined>): unknown;
}

interface BlockingStarter {
  spawn(launch: Launch<{ type: string; fd?: number }[]>): { output: (Buffer | null)[] | null };
}

/** Registers its process group, and then executes the program. */
const LAUNCHER = ': > "$1/$$"; shift; exec "$@"';

const STREAMS = [
  [1, "stdout"],
  [2, "stderr"],
] as const;

/**
 * Makes each child process run in the working directory, lead a process group, and register in `childrenDirectory`,
 * which the main thread can read even while this thread is blocked. Inherited output goes to this thread's streams.

 */
export function superviseChildren(childrenDirectory: string): void {
  const supervised = <Stdio>(launch: Launch<Stdio>, stdio: Stdio) => ({
    ...launch,
    file: "/bin/sh",
    args: ["sh", "-c", LAUNCHER, "sh", childrenDirectory, launch.file, ...launch.args.slice(1)],
    cwd: resolve(launch.cwd ?? "."),
    detached: true,
    stdio,
  });

  const starter = ChildProcess.prototype as unknown as Starter;
  const start = starter.spawn;
  starter.spawn = function (launch) {
    const given = Array.isArray(launch.stdio) ? launch.stdio : Array(3).fill(launch.stdio);
    const inherits = (fd: number) => given[fd] === "inherit" || given[fd] === fd;
    const stdio = given.map((kind, fd) => (inherits(fd) ? (fd === 0 ? "ignore" : "pipe") : kind));
    const status = start.call(this, supervised(launch, stdio));
    for (const [fd, name] of STREAMS) if (inherits(fd)) this[name]?.pipe(process[name]);
    return status;
  };

  const blocking = (process as unknown as { binding(name: string): BlockingStarter }).binding("spawn_sync");
  const startAndWait = blocking.spawn;
  blocking.spawn = (launch) => {
    const pipe = (fd: number) => ({ type: "pipe", readable: fd === 0, writable: fd !== 0 });
    const stdio = launch.stdio.map((entry, fd) => (entry.fd === fd ? pipe(fd) : entry));
    const result = startAndWait(supervised(launch, stdio));
    for (const [fd, name] of STREAMS) {
      if (launch.stdio[fd]?.fd === fd) process[name].write(result.output?.[fd] ?? "");
    }
    return result;
  };
}
