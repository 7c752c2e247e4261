import { describeRegressions } from "../../generator/index.js";
import { readManifest } from "../../generator/tools/load/manifest.js";
import { projectPath } from "../support/files.js";

for (const { name } of readManifest()) describeRegressions(projectPath("test/patterns", name), { minCoverage: 95 });
