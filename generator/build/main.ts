/** The staged build, run from the package's root. `--quick` leaves out what only the published package needs. */
import { chmodSync } from "node:fs";
import { parseArgs } from "node:util";
import { bundleCommand, checkTypes, transpile } from "./compile.js";

const { values } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });

await Promise.all([transpile(["dsl", "runtime", "generator", "test"]), bundleCommand()]);
chmodSync("dist/bundle/tdsel.cjs", 0o755);
if (!values.quick) checkTypes("tsconfig.json");
