// Writes the files under `generated/` directories that the Worker imports.
import { glob } from "tinyglobby";
import { generateBuiltIns } from "./built-ins.ts";
import { generateConsole } from "./console.ts";

await generateBuiltIns();
await generateConsole();

// A service that needs generated files has a script that writes them when it is imported.
for (const path of await glob("src/services/**/generate.ts")) await import(`../${path}`);
