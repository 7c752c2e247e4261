/** The staged build, run from the package's root. `--quick` leaves out what only the published package needs. */
import { parseArgs } from "node:util";
import { bundleCommand, checkTypes, transpile } from "./compile.js";

const { values } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });

await Promise.all([transpile(["dsl", "runtime", "generator", "test"]), bundleCommand()]);
if (!values.quick) checkTypes("tsconfig.json");
