/** The options of the commands that run passes. They are llc's. */
import { DiagnosticError } from "../../../dsl/diagnostics/index.js";
import { UsageError } from "../files/errors.js";
import { formatMissingHooks } from "../load/missing-hooks.js";
import { pathInput } from "../run/mir-input.js";
import { type RunOptions, type Session, withSession } from "../run/session.js";
import type { Context } from "./command.js";
import { descriptionOptions } from "./description-options.js";
import { type Arguments, unknownOption } from "../files/options.js";

export const targetOptions = {
  target: { value: "FILE.td", help: "Use this description in place of a bundled target" },
  ...descriptionOptions,
} as const;

export const runOptions = {
  o: { value: "FILE", help: "Write here; by default to standard output" },
  ...targetOptions,
  "allow-missing-hooks": { help: "With --target, take a hook that is missing to decline, and rank those at the end" },
  "allow-unsupported": { help: "With --target, leave out the patterns that cannot be imported; check lists them" },
  mtriple: { value: "TRIPLE", help: "By default, the module's" },
  march: { value: "NAME", help: "The first part of the triple" },
  mcpu: { value: "NAME", help: "The processor of the functions that name none" },
  mattr: { value: "+A,-B", repeats: true, help: "Features to add to each function's, or to remove" },
  "relocation-model": {
    value: "MODEL",
    choices: ["static", "pic", "dynamic-no-pic"],
    help: "static or pic; by default pic if the module has a PIC level",
  },
  "target-abi": { value: "NAME", help: "The ABI, where a target has several" },
  "code-model": {
    value: "MODEL",
    choices: ["tiny", "small", "kernel", "medium", "large"],
    help: "How far code and data may lie apart; the default is small",
  },
  O: { value: "LEVEL", choices: ["0", "1", "2", "3"], help: "0 leaves out the optional passes; the default is 2" },
  regbankselect: { value: "MODE", choices: ["fast", "greedy", "global"], help: "fast, greedy or global" },
  "run-pass": { value: "A,B", repeats: true, help: "Run just these passes" },
  "start-after": { value: "PASS", help: "Start after this pass" },
  "start-before": { value: "PASS", help: "Start with this pass" },
  "stop-after": { value: "PASS", help: "End with this pass" },
  "stop-before": { value: "PASS", help: "End before this pass" },
  "print-after": { value: "A,B", repeats: true, help: "Print each function after these passes, to standard error" },
  "print-after-all": { help: "Print each function after every pass" },
  "verify-machineinstrs": { help: "Verify each function after every pass" },
  "regbankselect-fast": { help: "llc's name for --regbankselect=fast" },
  "regbankselect-greedy": { help: "llc's name for --regbankselect=greedy" },
  "global-isel-abort": {
    value: "N",
    choices: ["0", "1", "2"],
    help: "A function that cannot be selected is an error (1, the default), or left to llc (0; 2 also warns)",
  },
  "global-isel": { help: "Ignored, as are the next two: llc's command lines hold them" },
  "simplify-mir": { help: "The header is carried through as it is" },
  x: { value: "mir", choices: ["mir"], help: "The input is always MIR" },
} as const;

type RunArguments = Arguments<typeof runOptions>;

/** All but what chooses passes or the input's language, which not every command has. */
type SharedArguments = Omit<RunArguments, "options"> & {
  readonly options: Omit<RunArguments["options"], "run-pass" | "start-after" | "start-before" | "simplify-mir"> &
    Partial<RunArguments["options"]>;
};

export function libraryOptions({ options, undeclared }: SharedArguments, context: Context): RunOptions {
  const list = (values: readonly string[]): string[] => values.flatMap((value) => value.split(",")).filter(Boolean);
  const relocation = options["relocation-model"];
  const llcBankMode = (["fast", "greedy"] as const).find((mode) => options[`regbankselect-${mode}`]);
  return {
    description: options.target,
    includePaths: options.I,
    defines: options.D,
    allowUnsupported: options["allow-unsupported"],
    missingHooks: options["allow-missing-hooks"] ? new Map() : undefined,
    triple: options.mtriple ?? options.march?.replace("-", "_"),
    cpu: options.mcpu,
    features: options.mattr.join(","),
    positionIndependent: relocation === undefined ? undefined : relocation === "pic",
    llcFlags: relocation ? [`-relocation-model=${relocation}`] : [],
    abi: options["target-abi"],
    codeModel: options["code-model"],
    optLevel: Number(options.O ?? 2),
    bankMode: (options.regbankselect as RunOptions["bankMode"]) ?? llcBankMode,
    runPasses: list(options["run-pass"] ?? []),
    startAfter: options["start-after"],
    startBefore: options["start-before"],
    stopAfter: options["stop-after"],
    stopBefore: options["stop-before"],
    printAfter: options["print-after-all"] ? ["all"] : list(options["print-after"]),
    verify: options["verify-machineinstrs"],
    fallback: (options["global-isel-abort"] ?? "1") !== "1",
    log: context.stderr,
    targetOptions: Object.fromEntries([...undeclared].map(([name, value]) => [name, value ?? "true"])),
  };
}

/** Opens the command's input. An option that the command lacks must be one that the target's description declares. */
export async function withCommandSession(
  args: RunArguments,
  context: Context,
  work: (session: Session) => void,
): Promise<void> {
  const known = Object.keys(args.options);
  const refuseStrangers = (declared: readonly string[]): void => {
    for (const name of args.undeclared.keys()) {
      if (!declared.includes(name)) throw unknownOption(name, [...known, ...declared]);
    }
  };
  const options = libraryOptions(args, context);
  let hasTarget = false;
  try {
    await withSession(pathInput(args.operands[0] ?? "-", context), options, context.probe, (session) => {
      hasTarget = true;
      refuseStrangers(session.loaded.target.tables.machine.options.map(({ name }) => name));
      work(session);
    });
  } catch (error) {
    const { code, span, message } =
      error instanceof DiagnosticError ? error.diagnostics[0] : ({} as Record<string, undefined>);
    // A misspelt -mtriple or --target is the likelier cause of there being no target.
    if (!hasTarget && code === "no-triple") refuseStrangers([]);
    const namesAnOption = code?.startsWith("unknown-") && !span && (code !== "unknown-triple" || args.options.mtriple);
    throw namesAnOption ? new UsageError(message) : error;
  } finally {
    context.stderr(formatMissingHooks(options.missingHooks));
  }
}
