import { readFileSync } from "node:fs";
import { Octokit } from "@octokit/rest";
import { expect, test } from "vitest";
import { requestPlatform } from "../support/server.ts";
import { hasShared } from "../support/shared.ts";
import { listBoxMethods, readBoxRoutes } from "../support/vendor-specs/box.ts";
import { readDiscoveryDocument, toOperationName } from "../support/vendor-specs/google.ts";
import { listSlackMethods } from "../support/vendor-specs/slack.ts";
import { listServedOperations, loadVendorSchema } from "./linear/vendor-schema.ts";

function listVendorOperations(service) {
  if (service === "slack") return listSlackMethods();
  if (service === "box") return listBoxMethods().map(({ route }) => route);
  if (service === "github") {
    return Object.entries(new Octokit().rest).flatMap(([scope, methods]) =>
      Object.keys(methods).map((name) => `${scope}.${name}`),
    );
  }
  return [...readDiscoveryDocument(service).methods.keys()].map(toOperationName);
}

function countOperations({ name: service, operations }) {
  // A query and a mutation of Linear can have the same name.
  if (service === "linear") {
    const schema = loadVendorSchema();
    const rootFields = [schema.getQueryType(), schema.getMutationType()].flatMap((type) =>
      Object.keys(type.getFields()),
    );
    return [listServedOperations(schema).length, rootFields.length];
  }
  const boxRoutes = readBoxRoutes();
  const vendorOperations = new Set(listVendorOperations(service));
  const served = new Set(operations.map(({ name }) => (service === "box" ? boxRoutes.get(name) : name)));
  return [served.intersection(vendorOperations).size, vendorOperations.size];
}

test.skipIf(!hasShared)("docs/fidelity.md counts each service's operations and the vendor's", async () => {
  const { services } = await requestPlatform("GET", "/services");
  const counts = services.map((service) => [service.name, countOperations(service)]);
  const rows = readFileSync("docs/fidelity.md", "utf8").matchAll(/^\| \[\w+\]\((\w+)\.md\) +\| (\d+) +\| (\d+) /gm);
  const documented = Array.from(rows, ([, service, ...figures]) => [service, figures.map(Number)]);
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(counts));
});
