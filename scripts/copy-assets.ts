// Copies to `dist` the files that Node code reads at run time, and that the compiler leaves behind.
import { cp } from "node:fs/promises";
import { glob } from "tinyglobby";

for (const path of await glob(["theme.css", "{sdk,runner}/**/*.{py,css,js}"], { cwd: "src" }))
  await cp(`src/${path}`, `dist/${path}`);
