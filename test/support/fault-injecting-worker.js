// Wraps the Worker's D1, R2 and Durable Object bindings, so that a test can make them fail as hosted ones do.
import worker, { Environment as RealEnvironment } from "./worker.js";

let faults = {};
let openedObjectCount = 0;
const queries = [];
const failedOperations = new Set();

/** `failOnce` fails each operation's first attempt, "before" or "after" it is applied. `error` fails every attempt. */
async function injectFault(operationKey, operation) {
  if (faults.error) throw new Error(faults.error);
  if (!faults.failOnce || failedOperations.delete(operationKey)) return operation();
  failedOperations.add(operationKey);
  if (faults.failOnce === "after") await operation();
  throw new Error("D1_ERROR: Network connection lost.");
}

function wrapStatement(statement, query) {
  const wrapMethod = (method) => () => {
    queries.push(query);
    return injectFault(statement, () => statement[method]());
  };
  const bind = (...values) => wrapStatement(statement.bind(...values), query);
  return { statement, query, bind, run: wrapMethod("run"), all: wrapMethod("all"), raw: wrapMethod("raw") };
}

function wrapDatabase(database) {
  return {
    prepare: (query) => wrapStatement(database.prepare(query), query),
    async batch(wrappers) {
      queries.push(...wrappers.map(({ query }) => query));
      if (faults.batchDelayMs) await scheduler.wait(faults.batchDelayMs);
      return injectFault(wrappers[0].statement, () => database.batch(wrappers.map(({ statement }) => statement)));
    },
  };
}

function wrapBucket(bucket) {
  return {
    get: (...args) => (faults.readError ? Promise.reject(new Error(faults.readError)) : bucket.get(...args)),
    async list(options) {
      const page = await bucket.list(options);
      const backdate = ({ key, size, uploaded }) => ({
        key,
        size,
        uploaded: new Date(uploaded - (faults.objectAgeMs ?? 0)),
      });
      return { ...page, objects: page.objects.map(backdate) };
    },
    delete: (keys) => injectFault(`delete ${keys}`, () => bucket.delete(keys)),
    put: (key, value) => injectFault(`put ${key}`, () => bucket.put(key, value)),
  };
}

function wrapNamespace(namespace) {
  const fail = () => Promise.reject(Object.assign(new Error("object error"), faults.objectErrorFlags));
  return {
    idFromName: (name) => namespace.idFromName(name),
    get: (id) => (id.name === String(faults.failingObject) ? { fetch: fail } : namespace.get(id)),
  };
}

const wrapBindings = (env) => ({
  ...env,
  CATALOGUE: wrapDatabase(env.CATALOGUE),
  FILES: wrapBucket(env.FILES),
  ENVIRONMENTS: wrapNamespace(env.ENVIRONMENTS),
});

export class Environment extends RealEnvironment {
  constructor(state, env) {
    super(state, wrapBindings(env));
    openedObjectCount += 1;
  }
}

export default {
  async fetch(request, env, context) {
    if (request.url.endsWith("/objects/opened")) return Response.json(openedObjectCount);
    if (!request.url.endsWith("/faults/inject")) return worker.fetch(request, wrapBindings(env), context);
    faults = await request.json();
    return Response.json(queries.splice(0));
  },
};
