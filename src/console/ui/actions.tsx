import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasStatus } from "../api.ts";
import { ErrorMessage } from "./layout.tsx";

/** The last clause of a 409 response names the parameter that overrides it. A dialog has a checkbox instead. */
const API_HINT = /; [^;"]*\bpass [^;"]*$/;

interface ActionState {
  busy: boolean;
  error?: Error;
  /** Runs the callback, unless an earlier one is still pending. */
  start(action: () => Promise<unknown>): Promise<void>;
  dismiss(): void;
}

export function useActionState(): ActionState {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  // `state` is stale until the next render.
  const isPending = useRef(false);
  const start = async (action: () => Promise<unknown>): Promise<void> => {
    if (isPending.current) return;
    isPending.current = true;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    } finally {
      isPending.current = false;
    }
  };
  return { ...state, start, dismiss: () => setState(({ busy }) => ({ busy })) };
}

/** A double click's second click may land on a button that the first has just rendered, such as a fork's Fork. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

interface ActionProps {
  label: string;
  tone?: "primary" | "danger";
  run: () => Promise<unknown>;
}

/** A button that runs its action without confirmation. */
export function Action({ label, tone, run }: ActionProps): VNode {
  const { busy, error, start, dismiss } = useActionState();
  return (
    <>
      <button
        type="button"
        class={tone}
        aria-busy={busy}
        onClickCapture={ignoreRepeatedClick}
        onClick={() => start(run)}
      >
        {label}
      </button>
      {error && (
        <Modal title={`${label} did not work`} onClose={dismiss}>
          <ErrorMessage error={error} />
          <form method="dialog" class="actions">
            <button type="submit">Close</button>
          </form>
        </Modal>
      )}
    </>
  );
}

interface DialogActionProps extends Omit<ActionProps, "run"> {
  title: string;
  /** Gets the values of the fields among `children`, by name. */
  run: (fields: Record<string, string>) => Promise<unknown>;
  /** After a 409 response, a checkbox named `override` appears with this label, and must be checked. */
  overrideLabel?: string;
  children: ComponentChildren;
}

/** A button that opens a confirmation dialog. */
export function DialogAction({ label, title, tone, run, overrideLabel, children }: DialogActionProps): VNode {
  const [open, setOpen] = useState(false);
  const { busy, error, start, dismiss } = useActionState();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    void start(async () => {
      await run(Object.fromEntries(new FormData(form)) as Record<string, string>).catch((error) => {
        // Closing the dialog does not cancel the action, so its failure must still be shown.
        setOpen(true);
        throw error;
      });
      form.closest("dialog")?.close();
    });
  };
  const needsOverride = overrideLabel !== undefined && hasStatus(error, 409);
  const close = (): void => {
    setOpen(false);
    dismiss();
  };
  return (
    <>
      <button type="button" class={tone} onClickCapture={ignoreRepeatedClick} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Modal title={title} onClose={close}>
          <form onSubmit={submit}>
            <div class="stack" onInput={dismiss}>
              {children}
            </div>
            {error && <ErrorMessage error={needsOverride ? new Error(error.message.replace(API_HINT, ".")) : error} />}
            {needsOverride && (
              <label class="check">
                <input name="override" type="checkbox" required />
                {overrideLabel}
              </label>
            )}
            <div class="actions">
              <button type="button" onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}>
                Cancel
              </button>
              <button type="submit" class={`primary ${tone ?? ""}`} aria-busy={busy}>
                {label}
              </button>
            </div>
          </form>
        </Modal>
      )}
    </>
  );
}

function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose} onClickCapture={ignoreRepeatedClick}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}
