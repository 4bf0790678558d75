/** An invalid argument or input file. The command prints its message without a stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
}
