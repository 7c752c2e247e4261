/** The library: each command as a function. A heavy dependency loads when the function that needs it is first called. */
export { type Diagnostic, DiagnosticError, formatDiagnostic } from "../dsl/diagnostics/index.js";
export { check, type CheckOptions, type CheckResult } from "./check/check.js";
export { main } from "./cli/main.js";
export { generate, type Generated, type GenerateOptions } from "./emit/generate.js";
export { InputError } from "./io/errors.js";
export type { Streams } from "./io/streams.js";
export { watch } from "./io/watch.js";
export type { DescriptionOptions } from "./loader/description.js";
export { loadBundledTarget, loadDescribedTarget, type LoadedTarget } from "./loader/load-target.js";
export type { TargetCoverage } from "./regression/coverage.js";
export { describeRegressions } from "./regression/mocha.js";
export { type FileResult, runTests, type TestOptions, type TestResults } from "./regression/run-tests.js";
export { draw, explain, run } from "./run/library.js";
export type { RunOptions } from "./run/session.js";
export { verifyFunctions } from "./verify/functions.js";
export { type RuleVerdict, type Verification, verify, type VerifyOptions } from "./verify/verify.js";
export { init } from "./starter/init.js";
