/** Compiles experiments into objects. Each becomes a function that takes the address of a row. */
import { join } from "node:path";
import type { MirError } from "../../../../runtime/index.js";
import { compileMir, type Target } from "../../../../runtime/index.js";
import { InputError } from "../../files/errors.js";
import { llcFlagsOf, type LlcOptions } from "../../llc/flags.js";
import { complaintOf, type Llvm } from "../../llc/programs.js";
import { POINTEE, type Experiment } from "./experiment.js";
import type { Port } from "./trials.js";

/** What llc's translator makes of the store that each function has in place of its trial. */
const PLACEHOLDER = /^ +G_STORE %\d+\(s8\), (%\d+)\((p\d+)\) :: \(volatile .*$/gm;
const MOST_IN_AN_OBJECT = 200;

export interface CompiledTrials {
  readonly objects: string[];
  /** The name of each one's function. */
  readonly functions: Map<Experiment, string>;
  /** Why the others were not compiled. */
  readonly refusals: Map<Experiment, string>;
}

function bodyOf(experiment: Experiment, row: string, pointerType: string, bits: number): string[] {
  const { inputs, outputs, lines } = experiment.trial;
  const space = pointerType === "p0" ? "" : `, addrspace ${pointerType.slice(1)}`;
  const access = (kind: string, { type }: Port): string => `:: (${kind} (${type})${space})`;
  const addressed = (port: Port, line: string): string[] => [
    `${port.reg}_offset:_(s${bits}) = G_CONSTANT i${bits} ${port === experiment.pointer ? POINTEE : experiment.offsetOf(port)}`,
    `${port.reg}_address:_(${pointerType}) = G_PTR_ADD ${row}, ${port.reg}_offset`,
    line,
  ];
  return [
    ...inputs.flatMap((port) => {
      const value =
        port === experiment.pointer
          ? `G_PTRTOINT ${port.reg}_address`
          : `G_LOAD ${port.reg}_address ${access("dereferenceable invariant load", port)}`;
      return addressed(port, `${port.reg}:_(${port.type}) = ${value}`);
    }),
    ...lines,
    ...outputs.flatMap((port) => addressed(port, `G_STORE ${port.reg}, ${port.reg}_address ${access("store", port)}`)),
  ];
}

export class TrialCompiler {
  private readonly compiled: CompiledTrials = { objects: [], functions: new Map(), refusals: new Map() };
  private readonly options: LlcOptions;
  private count = 0;

  constructor(
    private readonly target: Target,
    private readonly llvm: Llvm,
    options: LlcOptions,
    private readonly folder: string,
    /** The IR of a function that stores a volatile byte through its argument. */
    private readonly skeleton: (name: string) => string,
  ) {
    // With optimization, llc would replace the instruction by a better one.
    this.options = {
      ...options,
      optLevel: 0,
      verify: true,
      llcFlags: ["-disable-symbolication", ...(options.llcFlags ?? [])],
    };
  }

  async compile(experiments: readonly Experiment[]): Promise<CompiledTrials> {
    const starts = Array.from(
      { length: Math.ceil(experiments.length / MOST_IN_AN_OBJECT) },
      (_, i) => i * MOST_IN_AN_OBJECT,
    );
    for (const start of starts) await this.compileSome(experiments.slice(start, start + MOST_IN_AN_OBJECT));
    return this.compiled;
  }

  /** If llc refuses them, it gets each half in turn. */
  private async compileSome(experiments: readonly Experiment[]): Promise<void> {
    const { objects, functions, refusals } = this.compiled;
    const names = experiments.map(() => `trial${this.count++}`);
    const object = join(this.folder, `${names[0]}.o`);
    const complaint = await this.attempt(experiments, names, object);
    if (complaint === undefined) {
      objects.push(object);
      experiments.forEach((experiment, i) => refusals.has(experiment) || functions.set(experiment, names[i]));
    } else if (experiments.length === 1) {
      refusals.set(experiments[0], complaint);
    } else {
      const half = experiments.length >> 1;
      for (const part of [experiments.slice(0, half), experiments.slice(half)]) await this.compileSome(part);
    }
  }

  private async attempt(
    experiments: readonly Experiment[],
    names: readonly string[],
    object: string,
  ): Promise<string | undefined> {
    const flags = llcFlagsOf(this.options);
    const translated = await this.llvm.attempt(
      "llc",
      [...flags, "-stop-after=irtranslator"],
      names.map(this.skeleton).join(""),
    );
    if (!translated.succeeded) throw new InputError(`llc failed before selection\n${complaintOf(translated)}`);
    const subtarget = this.target.subtarget(this.options);
    let next = 0;
    const generic = translated.stdout.replaceAll(PLACEHOLDER, (_, row: string, type: string) => {
      const { bits } = subtarget.pointerType(Number(type.slice(1)));
      return bodyOf(experiments[next++], row, type, bits)
        .map((line) => `    ${line}`)
        .join("\n");
    });
    if (next < experiments.length) throw new InputError("llc's translator refuses a function that takes a pointer");
    const onFunction = (name: string, obstacle?: MirError): void => {
      if (obstacle)
        this.compiled.refusals.set(
          experiments[names.indexOf(name)],
          `its operands cannot be moved: ${obstacle.summary}`,
        );
    };
    const selected = compileMir(generic, this.target, { ...this.options, verify: false, fallback: true, onFunction });
    const finish = ["-x", "mir", "-start-after=instruction-select", "-filetype=obj", "-o", object];
    const finished = await this.llvm.attempt("llc", [...flags, ...finish], selected);
    const said = complaintOf(finished);
    return finished.succeeded
      ? undefined
      : `llc refuses it: ${/Bad machine code: (.*?) \*/.exec(said)?.[1] ?? said.split("\n")[0].replace(/^\S*:\d+: /, "")}`;
  }
}
