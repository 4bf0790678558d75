import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Caller } from "../protocol/keys.ts";

export const SignedIn = createContext<Caller | undefined>(undefined);

/** Whether the caller owns a template or a suite, and so may delete it. */
export function useIsOwner({ owner }: { owner: string }): boolean {
  return useContext(SignedIn)?.owner === owner;
}
