/** Regression files from a program, or as tests of mocha or any framework with the globals `describe` and `it`. */
import { main } from "./cli/main.js";
import { displayPath } from "./files/paths.js";
import { Coverage, formatCoverage, percentFired } from "./regression/coverage.js";
import { findRegressionFiles, runRegressionFile } from "./regression/regression-file.js";
import { runTestsWith, toolFor, type TestOptions, type TestResults } from "./regression/run-tests.js";

declare function describe(title: string, body: () => void): void;
declare function it(title: string, body: () => Promise<void>): { timeout?: (milliseconds: number) => void } | undefined;

/** The first test may have to compile the description. */
const TIMEOUT_MS = 60_000;

/** `tdsel test` as a function. Each path is a regression file or a folder of them. */
export function runTests(paths: readonly string[], options: TestOptions = {}): Promise<TestResults> {
  return runTestsWith(main, paths, options);
}

interface SuiteOptions extends Pick<TestOptions, "description" | "includePaths" | "defines"> {
  /** Adds a test that the files fire this percentage of the rules in the description's folder. */
  readonly minCoverage?: number;
}

/** Declares a test for each regression file in `path`. */
export function describeRegressions(path: string, options: SuiteOptions = {}): void {
  const { minCoverage } = options;
  const coverage = minCoverage === undefined ? undefined : new Coverage();
  const tool = toolFor(main, options, coverage);
  const runs = new Map<string, Promise<unknown>>();
  const runOnce = async (file: string): Promise<void> => {
    if (!runs.has(file)) runs.set(file, runRegressionFile(file, tool));
    await runs.get(file);
  };
  const test = (title: string, body: () => Promise<void>): void => it(title, body)?.timeout?.(TIMEOUT_MS);
  describe(displayPath(path), () => {
    let files: string[];
    try {
      files = findRegressionFiles([path]);
    } catch (error) {
      // Thrown here, it would keep the framework from running any other test.
      return test("has regression files", () => Promise.reject(error));
    }
    for (const file of files) test(displayPath(file), () => runOnce(file));
    if (!coverage || minCoverage === undefined) return;
    test(`fires ${minCoverage}% of the rules`, async () => {
      // This test may have been picked to run alone. A file's failure is its own test's to report.
      for (const file of files) await runOnce(file).catch(() => {});
      const { targets } = coverage;
      if (targets.length === 0) throw new Error("no file ran a target");
      const short = targets.filter(({ own }) => percentFired(own) < minCoverage);
      if (short.length > 0) throw new Error(`too few rules fired:\n${short.map(formatCoverage).join("")}`);
    });
  });
}
