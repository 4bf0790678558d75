import type { VNode } from "preact";
import { callPlatform } from "../api.ts";
import { getStoredKey, storeKey } from "../key.ts";
import { useActionState } from "../ui/actions.tsx";
import { ErrorMessage } from "../ui/layout.tsx";

export function SignIn({ onSignedIn }: { onSignedIn: () => void }): VNode {
  const { busy, error, start } = useActionState();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const key = String(fields.get("key")).trim();
    void start(async () => {
      if (!/^[ -~]+$/.test(key)) throw new Error("A key has only ASCII letters, digits and punctuation.");
      await callPlatform("getCaller", { key });
      storeKey(key, fields.has("remember"));
      onSignedIn();
    });
  };
  return (
    <form class="card sign-in" onSubmit={submit}>
      <h1>Enter your API key</h1>
      <p class="muted">
        {getStoredKey() && "The key that you entered before no longer works. "}
        Use the admin key, or one made by <code>agent-diff keys create</code>.
      </p>
      <label>
        API key
        <input name="key" type="password" required autofocus autocomplete="current-password" />
      </label>
      <label class="check">
        <input name="remember" type="checkbox" />
        Remember it on this device
      </label>
      {error && <ErrorMessage error={error} />}
      <button type="submit" class="primary" aria-busy={busy}>
        Sign in
      </button>
    </form>
  );
}
