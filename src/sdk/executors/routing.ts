import type { ServiceManifest, VendorOrigin } from "../../protocol/manifest.ts";
import { getServicePath } from "../../protocol/services.ts";
import { BUILT_IN_SERVICES } from "../generated/vendor-origins.ts";

export type Decision = { target: URL } | { rejection: string };

/** Decides where a request of executed code goes. It is the one such rule, whatever the language. */
export type Router = (url: URL) => Promise<Decision>;

type RoutedService = Pick<ServiceManifest, "name" | "origins">;

const HOST_PATTERN = /^(\*\.)?([\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::(\d+))?$/;
const LOOPBACK = /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f:]+\]|(.+\.)?localhost\.?)$/;

/** @param getServerServices Called for a URL of no built-in service, since the server may have others. */
export function createRouter(
  environmentId: string,
  baseUrl: string,
  allowHosts: readonly string[],
  getServerServices: () => Promise<RoutedService[] | undefined>,
): Router {
  const server = new URL(baseUrl);
  const servicesUrl = baseUrl + getServicePath(encodeURIComponent(environmentId), "");
  const servicesPath = new URL(servicesUrl).pathname;
  const allowed = allowHosts.map(createHostMatcher);

  return async (url) => {
    const rest = url.pathname + url.search;
    // Replicas return their own URLs, for downloads and uploads. The server's other paths would reveal the specs.
    const isServer = isSameServer(url, server);
    if (isServer && url.pathname.startsWith(servicesPath)) return { target: new URL(server.origin + rest) };

    const matchesUrl = ({ origins }: RoutedService): boolean =>
      origins.some((origin) => matchesVendorOrigin(origin, url));
    let services: RoutedService[] = BUILT_IN_SERVICES;
    if (!isServer && !services.some(matchesUrl)) services = (await getServerServices()) ?? services;
    const service = services.find(matchesUrl);
    if (service) return { target: new URL(servicesUrl + service.name + rest) };
    if (!isServer && allowed.some((matches) => matches(url))) return { target: url };

    const reachable = services.flatMap(({ origins }) =>
      origins.map(({ origin, pathPrefixes }) => origin + (pathPrefixes?.[0] ?? "")),
    );
    return {
      rejection: `The request to ${url.origin}${url.pathname} was refused: this code can reach only ${[...reachable, ...allowHosts].join(", ")}.`,
    };
  };
}

function matchesVendorOrigin({ origin, pathPrefixes }: VendorOrigin, url: URL): boolean {
  return origin === url.origin && (pathPrefixes?.some((prefix) => isUnderPath(url, prefix)) ?? true);
}

function isUnderPath(url: URL, path: string): boolean {
  return `${url.pathname}/`.startsWith(`${path}/`);
}

function isSameServer(url: URL, server: URL): boolean {
  const sameHost = url.hostname === server.hostname || (LOOPBACK.test(url.hostname) && LOOPBACK.test(server.hostname));
  return sameHost && getPort(url) === getPort(server);
}

function createHostMatcher(pattern: string): (url: URL) => boolean {
  const [, wildcard, host, port] = HOST_PATTERN.exec(pattern.toLowerCase()) ?? [];
  if (!host) {
    throw new TypeError(`allowHosts takes "host", "host:port" or "*.domain", and got ${JSON.stringify(pattern)}`);
  }
  return (url) =>
    (wildcard ? url.hostname.endsWith(`.${host}`) : url.hostname === host) && (!port || port === getPort(url));
}

function getPort(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}
