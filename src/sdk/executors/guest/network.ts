// Sends each TCP connection of this thread to the gateway, whichever HTTP client opens it, since Node ignores the proxy
// variables. If `AGENT_DIFF_ROUTED_HOSTS` is set, it sends only the connections to those hosts.
import { ChildProcess } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";
import tls from "node:tls";

type Arguments = unknown[];

const routedHosts = process.env.AGENT_DIFF_ROUTED_HOSTS?.split(",");

const connect = net.Socket.prototype.connect as (...args: Arguments) => net.Socket;
const connectSecurely = tls.connect as (...args: Arguments) => tls.TLSSocket;

net.Socket.prototype.connect = function (this: net.Socket, ...given: Arguments): net.Socket {
  // `net.connect` passes its arguments on as one array.
  const args = given.flat();
  const options = findOptions(args);
  if (options.path || (typeof args[0] === "string" && Number.isNaN(Number(args[0])))) return connect.apply(this, given);
  const host = options.host ?? (typeof args[1] === "string" ? args[1] : "");
  if (routedHosts?.includes(host.toLowerCase().replace(/\.$/, "")) === false) return connect.apply(this, given);
  const gateway = { host: "127.0.0.1", port: Number(process.env.AGENT_DIFF_GATEWAY_PORT) };
  return connect.call(this, gateway, args.find(isFunction));
};

tls.connect = (...args: Arguments): tls.TLSSocket => {
  // If every connection is routed, the peer is the gateway, which itself verifies any host that it forwards to.
  const options = { ...findOptions(args), ...(!routedHosts && { rejectUnauthorized: false, ca: [] }) };
  const address = args.filter((arg) => typeof arg === "string" || typeof arg === "number");
  const secure = connectSecurely(...address, options, ...args.filter(isFunction));
  if ("socket" in options) expectHandshake(secure);
  return secure;
};

syncBuiltinESMExports();

// The MCP SDK starts a stdio server with only a few variables, which would leave that server's requests unrouted.
const routingVariables = process.env.AGENT_DIFF_ROUTING_VARIABLES?.split(",").map(
  (name) => `${name}=${process.env[name]}`,
);
if (routingVariables) {
  const childProcess = ChildProcess.prototype as unknown as { spawn(options: { envPairs: string[] }): unknown };
  const { spawn } = childProcess;
  const getName = (pair: string): string => pair.slice(0, pair.indexOf("="));
  const routingNames = new Set(routingVariables.map(getName));
  childProcess.spawn = function (options) {
    if (options.envPairs.some((pair) => getName(pair) === "AGENT_DIFF_GATEWAY_PORT")) return spawn.call(this, options);
    const envPairs = [...options.envPairs.filter((pair) => !routingNames.has(getName(pair))), ...routingVariables];
    return spawn.call(this, { ...options, envPairs });
  };
}

/**
 * Node's HTTP client drops a connected socket on which bytes are waiting, as stale. In a proxy tunnel they are the
 * gateway's half of the handshake, which comes that quickly on loopback. Node has no public way to say so.
 */
function expectHandshake(secure: tls.TLSSocket): void {
  Object.assign(Reflect.get(secure, "_handle") ?? {}, { hasPendingRead: () => false });
}

function findOptions(args: Arguments): { path?: string; host?: string } {
  return args.find((arg) => typeof arg === "object" && arg !== null) ?? {};
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}
