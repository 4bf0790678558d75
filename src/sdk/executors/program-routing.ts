// Routing for a program that is not ours to restrict: only the vendors' hosts are intercepted.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { delimiter, join } from "node:path";
import { getCACertificates } from "node:tls";
import { fileURLToPath } from "node:url";
import { AgentDiffError } from "../errors.ts";
import { getManifests } from "../manifests.ts";
import { authorityCertificate } from "./certificates.ts";
import { openGateway } from "./gateway.ts";
import { createRouter } from "./routing.ts";
import { createScratchDirectory } from "./scratch.ts";
import { assignAll, GUEST_DIRECTORY } from "./variables.ts";

export interface ProgramRouting extends Disposable {
  /** To add to the program's environment variables. */
  variables: Record<string, string>;
}

/** The variables by which TLS libraries find their trusted certificates. */
const CERTIFICATE_VARIABLES = [
  "SSL_CERT_FILE",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "HTTPLIB2_CA_CERTS",
  "GIT_SSL_CAINFO",
  "NODE_EXTRA_CA_CERTS",
];

let certificateBundlePath: string | undefined;

/**
 * Opens a gateway that sends a program's requests for the vendors' hosts to an environment's replicas.
 *
 * @param report Called with the reason for each request to a vendor's host that is not forwarded.
 */
export async function routeProgram(
  environmentId: string,
  baseUrl: string,
  report: (message: string) => void,
): Promise<ProgramRouting> {
  const { env } = process;
  const services = await getManifests(baseUrl);
  const hosts = [...new Set(services.flatMap(({ origins }) => origins.map(({ origin }) => new URL(origin).hostname)))];
  const isVendor = ({ hostname }: URL): boolean => hosts.includes(hostname.replace(/\.$/, ""));
  const routeVendor = createRouter(environmentId, baseUrl, [], async () => services);
  const outerProxy = env.https_proxy || env.HTTPS_PROXY || env.all_proxy || env.ALL_PROXY;
  if (outerProxy && /^(?!http:)\w+:\/\//i.test(outerProxy)) {
    const scheme = outerProxy.split(":")[0];
    throw new AgentDiffError(
      `cannot route the vendors' hosts through a ${scheme} proxy: set HTTPS_PROXY to an http:// proxy`,
    );
  }
  const gateway = await openGateway(
    async (url) => (isVendor(url) ? routeVendor(url) : { target: url }),
    report,
    (target) => (isVendor(target) ? undefined : openTunnel(target, outerProxy)),
  );

  // An exclusion that covers a vendor's host would send its requests to the vendor.
  const exclusions = (env.no_proxy || env.NO_PROXY || "")
    .split(/[\s,]+/)
    .filter(
      (entry) => entry && !hosts.some((host) => host.endsWith(entry.toLowerCase().replace(/^\*?\.?|:\d+$/g, ""))),
    );
  certificateBundlePath ??= writeCertificateBundle();
  const variables = {
    ...assignAll(["https_proxy", "HTTPS_PROXY"], `http://127.0.0.1:${gateway.port}`),
    ...assignAll(["no_proxy", "NO_PROXY"], [...exclusions, "localhost", "127.0.0.1", "::1"].join()),
    ...assignAll(CERTIFICATE_VARIABLES, certificateBundlePath),
    AGENT_DIFF_GATEWAY_PORT: String(gateway.port),
    AGENT_DIFF_ROUTED_HOSTS: hosts.join(),
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --import=${new URL("network.js", GUEST_DIRECTORY)}`.trim(),
    PYTHONPATH: [fileURLToPath(GUEST_DIRECTORY), env.PYTHONPATH].filter(Boolean).join(delimiter),
  };
  return {
    // The guest modules pass the listed variables on to a child process that is given a reduced environment.
    variables: {
      ...variables,
      AGENT_DIFF_ROUTING_VARIABLES: [...Object.keys(variables), "AGENT_DIFF_ROUTING_VARIABLES"].join(),
    },
    [Symbol.dispose]: gateway.close,
  };
}

/** Writes the gateway's authority together with every certificate that the program would have trusted. */
function writeCertificateBundle(): string {
  const ownPaths = new Set(CERTIFICATE_VARIABLES.flatMap((name) => process.env[name] ?? []).filter(existsSync));
  const own = Array.from(ownPaths, (path) => readFileSync(path, "utf8"));
  const path = join(createScratchDirectory(), "certificates.pem");
  const roots =
    own.length > 0 && process.env.SSL_CERT_FILE
      ? []
      : new Set([...getCACertificates("bundled"), ...getCACertificates("system")]);
  writeFileSync(path, [authorityCertificate, ...own, ...roots].join("\n"));
  return path;
}

/** Connects to `target`, directly or through the user's own proxy. The socket starts with a response to CONNECT. */
function openTunnel(target: URL, outerProxy: string | undefined): Socket {
  const connectTo = ({ hostname, port }: URL, defaultPort: number): Socket =>
    connect(Number(port || defaultPort), hostname.replace(/^\[|\]$/g, ""));
  if (!outerProxy) {
    const socket = connectTo(target, 443);
    return socket.once("connect", () => socket.unshift("HTTP/1.1 200 Connection established\r\n\r\n"));
  }
  const proxy = new URL(outerProxy.includes("://") ? outerProxy : `http://${outerProxy}`);
  const authority = `${target.hostname}:${target.port || 443}`;
  const credentials = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  const socket = connectTo(proxy, 80);
  socket.write(
    `CONNECT ${authority} HTTP/1.1\r\nHost: ${authority}\r\n${proxy.username ? `Proxy-Authorization: Basic ${credentials}\r\n` : ""}\r\n`,
  );
  return socket;
}
