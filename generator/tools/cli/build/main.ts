/**
 * The staged build, run from the package's root: `main.js [--quick | --unchecked] [TARGET...]`. `--quick` leaves out what only the
 * published package needs: the type check and the declarations. `--unchecked` leaves out just
 * the type check.
 */
import { parseArgs } from "node:util";
import { describeFailure } from "../../files/failures.js";
import { writeFileIfChanged } from "../../files/write.js";
import { digestOf } from "../../load/content-cache.js";
import { buildIdPath } from "../../load/manifest.js";
import { bundleCommand, transpile, writeDeclarations } from "./compile.js";
import { buildTargets } from "./targets.js";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, unchecked: { type: "boolean" } },
  allowPositionals: true,
});

try {
  await Promise.all([transpile(["dsl", "runtime", "generator", "test"]), bundleCommand()]);
  writeFileIfChanged(buildIdPath, digestOf("dist/bundle/main.cjs"));
  await buildTargets(positionals);
  await transpile(["targets"]);
  if (!values.quick && !writeDeclarations(!values.unchecked)) process.exitCode = 1;
} catch (error) {
  // esbuild has printed its own errors.
  if (!(error instanceof Error && "errors" in error)) process.stderr.write(describeFailure(error));
  process.exitCode = 1;
}
