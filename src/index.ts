// The package's main entry point: the SDK and the benchmark runner.
export * from "./runner/index.ts";
export * from "./sdk/index.ts";
