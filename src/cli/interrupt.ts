import { InputError } from "../protocol/input-error.ts";

/** The first Ctrl-C aborts, so that the command can delete its temporary data. A second one exits. */
export function abortOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort(new InputError("interrupted")));
  return controller.signal;
}
