import { createWorker } from "../../../src/worker/create-worker.ts";
import { notes } from "./manifest.ts";

const worker = createWorker({ services: [notes] });

export const { Environment } = worker;
export default worker.handler;
