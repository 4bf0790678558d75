import { drive } from "@googleapis/drive";
import { createResponseValidator } from "../../../support/discovery.ts";

const validateResponse = createResponseValidator("drive");

/** Returns a function that calls a method of Google's client on the replica at `url`, and validates the response. */
export function createClient(url) {
  const fetchImplementation = (target, init) => {
    const replicaTarget = String(target).replace("https://www.googleapis.com", url);
    if (!replicaTarget.startsWith(`${url}/`)) throw new Error(`${target} is not the replica`);
    return fetch(replicaTarget, init);
  };
  const client = drive({ version: "v3", fetchImplementation, retry: false });
  return async (name, params = {}) => {
    const [family, method] = name.split(".");
    const { data } = await client[family][method](params);
    if (name !== "files.export" && params.alt !== "media") validateResponse(name, data);
    return data instanceof Blob ? data.text() : data;
  };
}
