import { once } from "node:events";
import { type AddressInfo, createServer, isIPv6 } from "node:net";
import { ServerError } from "./errors.ts";

export interface RuntimeSettings {
  port: number;
  host: string;
  data: string;
  adminKey?: string;
  maxEnvironmentsPerKey?: number;
  maxMegabytes?: number;
  worker?: string;
}

export interface RuntimeEvents {
  /** workerd crashed, and is listening on the same port again. */
  onRestart(): void;
  /** workerd crashed, and could not be restarted. */
  onFailure(error: Error): void;
}

/** A workerd process that serves the Worker, and is restarted after a crash. */
export interface Runtime {
  /** Resolves to the port once workerd is listening. */
  ready: Promise<number>;
  dispose(): Promise<void>;
}

export const WORKER_BUNDLE = new URL("../worker.js", import.meta.url);

const LISTEN_ERRORS: Record<string, string> = {
  EADDRINUSE: "the port is in use; stop what is listening there, or choose another port",
  EACCES: "this user may not use that port",
  EADDRNOTAVAIL: "this machine does not have that address",
  ENOTFOUND: "the host name does not resolve",
};

/** Tests the address, since workerd reports a bad one only as a crash. Returns the IP address of `host`. */
export async function probeAddress(host: string, port: number): Promise<string> {
  const probe = createServer().listen(port, host === "localhost" ? "127.0.0.1" : host);
  await once(probe, "listening").catch((error: NodeJS.ErrnoException) => {
    throw new ServerError(`cannot serve on ${host}:${port}: ${LISTEN_ERRORS[error.code ?? ""] ?? error.message}`);
  });
  const { address } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return address;
}

/** The Worker's variables that set limits. */
export function createLimitVariables(settings: RuntimeSettings): Record<string, number | null> {
  return {
    MAX_ENVIRONMENTS_PER_KEY: settings.maxEnvironmentsPerKey ?? null,
    MAX_MEGABYTES: settings.maxMegabytes ?? null,
  };
}

/** Puts an IPv6 address in brackets. */
export function formatHost(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}
