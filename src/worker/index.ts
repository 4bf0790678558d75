import { services } from "../services/registry.ts";
import { createWorker } from "./create-worker.ts";
import builtIns from "./generated/built-ins.txt";

const worker = createWorker({ services, builtIns });

export const { Environment } = worker;
export default worker.handler;
