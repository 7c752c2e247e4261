/** One module on its way from IR to assembly: llc's translator, tdsel's passes, and the rest of llc. */
import { readFileSync } from "node:fs";
import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";
import type { Diagnostic, DiagnosticError } from "../../../dsl/diagnostics/index.js";
import { compileMirFile, MachineModule, MirError, MirFile } from "../../../runtime/index.js";
import { NOT_HANDED_OVER, unknownName } from "../../../runtime/mir/index.js";
import { hasPicLevel } from "../../../runtime/pipeline/function-settings.js";
import { Pipeline } from "../../../runtime/pipeline/pipeline.js";
import { flagSetting } from "../../../runtime/pipeline/settings.js";
import { explainFailure } from "../explain/failure.js";
import { InputError } from "../files/errors.js";
import { untracked } from "../files/inputs.js";
import { readFileChunks, readText } from "../files/read.js";
import { writeFile } from "../files/write.js";
import { loadBundledTarget, loadDescribedTarget, type LoadedTarget } from "../load/load-target.js";
import { locateMirError, textInput } from "../run/mir-input.js";
import { withNumberedExpressions } from "./debug-expressions.js";
import { llcFlagsOf, type LlcOptions, tripleFor } from "./flags.js";
import { writeOwnOutput } from "./own-output.js";
import { withoutPrivateConvention } from "./private-conventions.js";
import { complaintOf, type Llvm } from "./programs.js";
import type { FunctionReport } from "./report.js";

export interface IrSource {
  readonly name: string;
  /** Text, or bitcode. */
  readonly content: string | Uint8Array;
}

export interface Compiled {
  /** Absent if a function could not be selected and may not be left to llc. */
  readonly output?: Uint8Array;
  readonly functions: readonly FunctionReport[];
  /** Of the functions that llc handed over and tdsel could not select. */
  readonly failures: readonly Diagnostic[];
  readonly loaded: LoadedTarget;
}

/** An error's notes can take long to make, and many functions fail alike. */
const MAX_FAILURES_SHOWN = 5;

interface Remark {
  readonly Function: string;
  readonly Args: readonly Record<string, string>[];
}

/** Why llc's translator refused each function, without the names and types that would keep like causes apart. */
function refusalsIn(remarks: string): Map<string, string> {
  const rows = loadAll(remarks.replaceAll(/^--- !\w+$/gm, "---"), { schema: FAILSAFE_SCHEMA }) as Remark[];
  return new Map(
    rows.map(({ Function: name, Args: [{ String: what }, detail] }) => [
      name,
      `llc's translator is ${what.replace(/:\s*$/, "")}${detail?.Opcode ? ` '${detail.Opcode}'` : ""}`,
    ]),
  );
}

export class Compilation {
  private readonly said = new Set<string>();

  constructor(
    private readonly source: IrSource,
    private readonly llvm: Llvm,
    /** Gives the path of a file that passes between the steps. */
    private readonly scratch: (suffix: string) => string,
    private options: LlcOptions,
  ) {}

  async run(): Promise<Compiled> {
    let loaded: LoadedTarget | undefined;
    try {
      let ir = await this.readIr(this.options.triple);
      const own = /^target triple = "(.*)"/m.exec(ir)?.[1];
      const triple = tripleFor(this.options, own ?? this.llvm.defaultTriple);
      const { description } = (this.options = { ...this.options, triple });
      loaded = description ? await loadDescribedTarget(description, this.options) : loadBundledTarget(triple);
      // The triple decides the alignments that the text leaves out.
      if (triple !== own) ir = await this.readIr(triple);
      this.settleOptions(ir, loaded);
      return await this.compile(ir, loaded);
    } catch (error) {
      if (!(error instanceof MirError)) throw error;
      if (error.code === "unknown-triple") error.near = `target triple = "${this.options.triple}"`;
      throw this.locate(error, loaded);
    }
  }

  /** As LLVM prints it, with every value named: stack colouring needs its allocas so. */
  private async readIr(triple: string | undefined): Promise<string> {
    const flags = ["-S", "-passes=instnamer", ...(triple ? [`-mtriple=${triple}`] : [])];
    const finished = await this.llvm.attempt("opt", flags, this.source.content);
    const complaint = complaintOf(finished).replaceAll(/^(?:<stdin>|-)(?=:)/gm, () => this.source.name);
    if (!finished.succeeded) throw new InputError(`${this.source.name} is not valid LLVM IR\n${complaint}`);
    const name = Array.from(Buffer.from(this.source.name), (byte) => `\\${byte.toString(16).padStart(2, "0")}`);
    return finished.stdout.replace(/^source_filename = "<stdin>"/m, () => `source_filename = "${name.join("")}"`);
  }

  /** Decides once what the steps might each decide differently, and takes out the flags that are the description's. */
  private settleOptions(ir: string, { target }: LoadedTarget): void {
    const { llcFlags = [], targetOptions, positionIndependent } = this.options;
    const isOwn = (word: string): boolean =>
      target.tables.machine.options.some(({ name }) => name === flagSetting(word).name);
    const own = llcFlags.filter(isOwn).map(flagSetting);
    // llc would sort the frame's objects again, and undo the stack protector's layout.
    const layout = /^attributes .* ssp(?:strong|req)? /m.test(ir) ? ["-stack-symbol-ordering=false"] : [];
    this.options = {
      ...this.options,
      positionIndependent: positionIndependent ?? (hasPicLevel(new MachineModule(ir)) || undefined),
      targetOptions: { ...targetOptions, ...Object.fromEntries(own.map(({ name, value }) => [name, value ?? "true"])) },
      llcFlags: [...llcFlags.filter((word) => !isOwn(word)), ...layout],
    };
  }

  private async compile(ir: string, loaded: LoadedTarget): Promise<Compiled> {
    const { stopAfter, stopBefore, filetype = "asm", fallback } = this.options;
    const stop = stopAfter ?? stopBefore;
    const stopsHere = stop !== undefined && ["irtranslator", ...new Pipeline(loaded.target).names].includes(stop);
    const [generic, selected, output] = ["generic.mir", "selected.mir", "out"].map(this.scratch);
    const refusals = await this.translate(ir, generic, loaded);
    const { functions, failures } = this.select(generic, selected, loaded, refusals, stopsHere);
    const { ownOutput } = loaded.target.tables.pipeline;
    if (failures.length > 0 && (!fallback || ownOutput)) return { functions, failures, loaded };
    if (ownOutput && !stopsHere) {
      if (stop) throw unknownName("pass", stop, new Pipeline(loaded.target).names);
      await writeOwnOutput(ownOutput, loaded.target, this.options, selected, output);
    } else if (!stopsHere) {
      if (ir.includes("!DICompileUnit("))
        untracked(() => writeFile(selected, withNumberedExpressions(readText(selected))));
      const end = stop ? [`-stop-${stopAfter ? "after" : "before"}=${stop}`] : [];
      const resume = ["-start-after=instruction-select", ...end, `-filetype=${filetype}`];
      await this.llc([...llcFlagsOf(this.options), ...resume, selected, "-o", output], "after selection");
    }
    return { output: readFileSync(stopsHere ? selected : output), functions, failures, loaded };
  }

  private async translate(ir: string, generic: string, { target }: LoadedTarget): Promise<Map<string, string>> {
    const [prepared, remarks] = ["prepared.ll", "remarks.yaml"].map(this.scratch);
    // That flag makes promises about tail calls which rest on the convention.
    const keepsConventions = this.options.llcFlags?.some((word) => flagSetting(word).name === "tailcallopt");
    const conventions = keepsConventions ? [] : target.tables.pipeline.refusedConventions;
    writeFile(prepared, conventions.reduce(withoutPrivateConvention, ir));
    const flags = llcFlagsOf(this.options).filter((word) => !/^--?pass-remarks-(?:output|filter|format)=/.test(word));
    const why = [`-pass-remarks-output=${remarks}`, "-pass-remarks-filter=^gisel-irtranslator$"];
    flags.push(...(target.tables.pipeline.ownOutput?.translatorFlags ?? []));
    await this.llc([...flags, ...why, "-stop-after=irtranslator", prepared, "-o", generic], "before selection");
    return refusalsIn(untracked(() => readText(remarks)));
  }

  /** Tries every function, so that a failure does not hide the causes behind it. */
  private select(
    generic: string,
    selected: string,
    loaded: LoadedTarget,
    refusals: ReadonlyMap<string, string>,
    stopsHere: boolean,
  ): Pick<Compiled, "functions" | "failures"> {
    const functions: FunctionReport[] = [];
    const failures: Diagnostic[] = [];
    const onFunction = (name: string, obstacle?: MirError): void => {
      const reason = refusals.get(name) ?? obstacle?.summary;
      functions.push(obstacle ? { name, selectedBy: "llc", reason } : { name, selectedBy: "tdsel" });
      const isNew = functions.findIndex((other) => other.reason === reason) === functions.length - 1;
      if (obstacle && obstacle.code !== NOT_HANDED_OVER && isNew && failures.length < MAX_FAILURES_SHOWN)
        failures.push(...this.locate(obstacle, loaded, name).diagnostics);
    };
    // llc has written the processor and the features into each function, and knows what `native` means.
    const { cpu: _cpu, features: _features, filetype: _filetype, stopAfter, stopBefore, ...rest } = this.options;
    const options = {
      ...rest,
      ...(stopsHere && { stopAfter, stopBefore }),
      explainFailure,
      fallback: true,
      onFunction,
    };
    const file = new MirFile(() => readFileChunks(generic));
    untracked(() => writeFile(selected, (write) => compileMirFile(file, loaded.target, options, write)));
    return { functions, failures };
  }

  private async llc(args: readonly string[], when: string): Promise<void> {
    const finished = await this.llvm.attempt("llc", args);
    if (!finished.succeeded)
      throw new InputError(`llc failed on ${this.source.name} ${when}\n${complaintOf(finished)}`);
    // Both runs warn of the same flags.
    const lines = finished.stderr.split(/(?<=\n)/).filter((line) => line && !this.said.has(line));
    for (const line of lines) this.said.add(line);
    if (lines.length > 0) this.options.log?.(lines.join(""));
  }

  /** The MIR is gone by the time that the error is read, so it points at the setting or the function in the IR. */
  private locate(error: MirError, loaded: LoadedTarget | undefined, functionName?: string): DiagnosticError {
    const { name, content } = this.source;
    const text = typeof content === "string" ? content : "";
    const head = functionName && new MachineModule(text).declarationOf(functionName)?.text.trim();
    const isThere =
      typeof error.near === "string" ? error.near !== "" && text.includes(error.near) : error.near.test(text);
    const moved = new MirError(
      error.code,
      isThere || head ? error.message : `${name}: ${error.message}`,
      0,
      1,
      error.notes,
    );
    moved.near = isThere ? error.near : (head ?? "");
    return locateMirError(moved, textInput(text, name), loaded);
  }
}
