import { join, resolve } from "node:path";

/** The folder of package.json. This file and the bundled command both run from two levels below it. */
export const packageRoot: string = resolve(import.meta.dirname, "../..");

export const bundledIncludes = join(packageRoot, "targets/include");
