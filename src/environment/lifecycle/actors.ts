import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ServiceName } from "../../protocol/services.ts";
import type { EnvironmentStorage } from "../storage.ts";
import type { EnvironmentInstance } from "./instance.ts";

/** The credential of a user other than the agent, for one replica. */
export interface ActorCredential {
  /** Replaces the environment's id in the replica's URL. It is encoded like one, so it reaches the same object. */
  id: string;
  service: ServiceName;
  userId: string;
}

/** Returns the user's credential, and creates it on first use. */
export function getOrCreateActor(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  { service, userId }: Omit<ActorCredential, "id">,
): ActorCredential {
  const existing = instance.actors.find((actor) => actor.service === service && actor.userId === userId);
  if (existing) return existing;
  checkUserExists(storage, { service, userId });
  if (instance.actors.length >= LIMITS.actorsPerEnvironment) {
    throw new HttpError(429, `an environment has at most ${LIMITS.actorsPerEnvironment} actors`);
  }
  const id = storage.idCodec.createEnvironmentId(storage.identity.objectNumber, storage.state.allocateSequenceNumber());
  instance.actors.push({ id, service, userId });
  return { id, service, userId };
}

export function checkUserExists(storage: EnvironmentStorage, { service, userId }: Omit<ActorCredential, "id">): void {
  const replica = storage.services.find(({ name }) => name === service);
  if (!replica) throw new HttpError(400, storage.describeMissingService(service));
  if (replica.findUser(storage.store, { id: userId }) !== userId) {
    throw new HttpError(400, `user not found: ${service} has no user with the userId "${userId}"`);
  }
}
