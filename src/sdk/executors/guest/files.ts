import fs from "node:fs";
import os from "node:os";
import { isAbsolute, resolve } from "node:path";

type Functions = Record<string, (...args: unknown[]) => unknown>;

const ONE_PATH = `access appendFile chmod chown createReadStream createWriteStream exists lchown lstat lutimes mkdir
  mkdtemp open openAsBlob opendir readdir readFile readlink realpath rm rmdir stat statfs truncate unlink unwatchFile
  utimes watch watchFile writeFile`.split(/\s+/);

/** For each function of `fs`, which of its arguments are paths from the working directory. */
const PATH_ARGUMENTS: Record<string, number[]> = {
  ...Object.fromEntries(ONE_PATH.map((name) => [name, [0]])),
  copyFile: [0, 1],
  cp: [0, 1],
  link: [0, 1],
  rename: [0, 1],
  symlink: [1],
};

/** A thread cannot change its working directory, so `fs` is patched to resolve relative paths from `directory`. */
export function setWorkingDirectory(directory: string): void {
  let cwd = directory;
  process.cwd = () => cwd;
  // Node reads the home from the process's variables, and not from the thread's.
  os.homedir = () => process.env.HOME ?? directory;
  process.chdir = (next) => {
    cwd = fs.realpathSync(next);
  };
  for (const [name, positions] of Object.entries(PATH_ARGUMENTS)) {
    patchPathArguments(fs as unknown as Functions, name, positions);
    patchPathArguments(fs as unknown as Functions, `${name}Sync`, positions);
    patchPathArguments(fs.promises as unknown as Functions, name, positions);
  }
}

function patchPathArguments(functions: Functions, name: string, positions: number[]): void {
  const original = functions[name];
  if (!original) return;
  functions[name] = new Proxy(original, {
    apply: (target, self, args: unknown[]) =>
      target.apply(
        self,
        args.map((arg, index) => (positions.includes(index) && isRelative(arg) ? resolve(arg) : arg)),
      ),
  });
}

function isRelative(path: unknown): path is string {
  return typeof path === "string" && path !== "" && !isAbsolute(path);
}
