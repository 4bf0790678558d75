import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { authorityCertificate } from "./certificates.ts";

/** The built files that run beside executed code. The path holds from `src` as from `dist`. */
export const GUEST_DIRECTORY = new URL("../../../dist/sdk/executors/guest/", import.meta.url);

/** What programs need to be found and to start. Any other variable of the caller's could be a secret. */
const INHERITED = /^(PATH|LANG|LC_\w+|TZ|LD_LIBRARY_PATH|VIRTUAL_ENV|CONDA_PREFIX|PYENV_(ROOT|VERSION)|SystemRoot)$/;

interface ExecutionPaths {
  /** The working directory. It is the home too, so that no `.netrc` or `.curlrc` of the caller's is read. */
  cwd: string;
  /** This execution's directory for files that the code need not see. */
  supportDirectory: string;
  gatewayPort: number;
}

/** Returns the environment variables that send programs' requests to the gateway, and writes the files they name. */
export function prepareVariables({ cwd, supportDirectory, gatewayPort }: ExecutionPaths): Record<string, string> {
  const proxy = `http://127.0.0.1:${gatewayPort}`;
  const authority = join(supportDirectory, "authority.pem");
  writeFileSync(authority, authorityCertificate);
  // A direct connection keeps the proxy's CONNECT response out of `curl -i`, and also works with `--noproxy`.
  const curlOptions = ['noproxy = "*"', `connect-to = "::127.0.0.1:${gatewayPort}"`, "no-progress-meter", ""];
  writeFileSync(join(supportDirectory, ".curlrc"), curlOptions.join("\n"));

  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return {
    ...(Object.fromEntries(inherited) as Record<string, string>),
    ...assignAll(["http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"], proxy),
    ...assignAll(["SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "GIT_SSL_CAINFO"], authority),
    ...assignAll(["HOME", "TMPDIR"], cwd),
    AGENT_DIFF_GATEWAY_PORT: String(gatewayPort),
    CURL_HOME: supportDirectory,
    // `gh` sends no request without a token. The replica accepts any.
    GH_TOKEN: "agent-diff",
    GH_NO_UPDATE_NOTIFIER: "1",
    NODE_OPTIONS: `--import=${new URL("network.js", GUEST_DIRECTORY)}`,
    PYTHONPATH: [fileURLToPath(GUEST_DIRECTORY), cwd].join(delimiter),
    PYTHONUNBUFFERED: "1",
    PYTHONUTF8: "1",
  };
}

export function assignAll(names: string[], value: string): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, value]));
}
