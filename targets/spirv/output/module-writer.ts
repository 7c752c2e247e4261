/** `-filetype=asm`: collects the functions, then writes the module's sections in the specification's order. */
import { ir, instructionsOf, MirError, PassError, printInstr } from "tdsel/runtime";
import type { MachineFunction, MachineModule, Output, OutputHook } from "tdsel/runtime";
import { sourceOfModule, type Source } from "../types/source.js";
import { executionModes } from "./execution-modes.js";
import { FunctionWriter, type WrittenFunction } from "./function-writer.js";
import { Globals } from "./globals.js";
import { quoted } from "./literals.js";
import { Registry } from "./registry.js";

export const writeAssembly: OutputHook = (module, write) => new ModuleWriter(module, write);

export class ModuleWriter implements Output {
  readonly registry = new Registry();
  readonly globals: Globals;
  private readonly source: Source;
  private readonly functionIds = new Map<string, string>();
  private readonly declared = new Map<string, string[]>();
  private readonly defined = new Map<string, WrittenFunction>();
  private extendedSetId: string | undefined;

  constructor(
    private readonly module: MachineModule,
    private readonly write: (text: string) => void,
  ) {
    this.source = module.state(sourceOfModule);
    this.globals = new Globals(this.registry, this.source);
  }

  function(fn: MachineFunction): void {
    const instrs = instructionsOf(fn.blocks);
    if (instrs.length === 0) return;
    try {
      const head = instrs.find(({ desc }) => desc.name === "OpFunction");
      if (!head) throw new MirError("not-spirv", "there is no OpFunction");
      const symbol = head.operand(1, "symbol").value.base;
      this.defined.set(ir.nameOf(symbol), new FunctionWriter(fn, this, symbol).write());
    } catch (error) {
      throw located(error, fn);
    }
  }

  finish(): void {
    const { registry } = this;
    this.globals.declareExported();
    const entryPoints = [...this.defined.values()].filter(({ entryPoint }) => entryPoint);
    const imports = [...this.declared].filter(([name]) => !this.defined.has(name)).map(([, lines]) => lines);
    this.checkCalls();
    const addressing = registry.enumerant("AddressingModel", `Physical${this.source.layout.pointerBits()}`);
    const modeSetting = [
      `OpMemoryModel ${addressing} ${registry.enumerant("MemoryModel", "OpenCL")}`,
      ...entryPoints.map((kernel) => [kernel.entryPoint, ...this.interfaceOf(kernel)].join(" ")),
      ...entryPoints.flatMap((kernel) => this.modesOf(kernel)),
    ];
    // Only a library may lack an entry point.
    if (entryPoints.length === 0) registry.enumerant("LinkageType", "Export");
    registry.finish();
    const sections = [
      [...registry.capabilities].sort().map((name) => `OpCapability ${name}`),
      [...registry.extensions].sort().map((name) => `OpExtension ${quoted(name)}`),
      this.extendedSetId ? [`${this.extendedSetId} = OpExtInstImport "OpenCL.std"`] : [],
      modeSetting,
      [this.sourceLanguage(), ...registry.names],
      [...registry.annotations],
      registry.declarations,
      ...imports.map((lines) => [...lines, "OpFunctionEnd"]),
    ];
    const texts = sections.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`);
    this.write(`; SPIR-V\n; Version: 1.4\n${texts.join("\n")}`);
    for (const { text } of this.defined.values()) this.write(`\n${text}\n`);
  }

  functionId(symbol: string): string {
    const name = ir.nameOf(symbol);
    let id = this.functionIds.get(name);
    if (!id) this.functionIds.set(name, (id = this.registry.newId(name)));
    return id;
  }

  /** The lines to fill with a declaration, unless there is one already. */
  declareFunction(symbol: string): string[] | undefined {
    if (this.declared.has(ir.nameOf(symbol))) return undefined;
    const lines: string[] = [];
    this.declared.set(ir.nameOf(symbol), lines);
    return lines;
  }

  extendedSet(): string {
    return (this.extendedSetId ??= this.registry.newId("opencl"));
  }

  private checkCalls(): void {
    for (const { symbol, line, callees } of this.defined.values()) {
      for (const name of callees) {
        if (this.defined.get(name)?.entryPoint)
          throw new MirError(
            "unsupported-call",
            `${symbol} calls the kernel @${name}, which SPIR-V forbids; inline it`,
            line,
          );
        if (!this.defined.has(name) && !this.declared.has(name))
          throw new MirError(
            "undefined-function",
            `${symbol} calls @${name}, which the MIR neither defines nor declares`,
            line,
          );
      }
    }
  }

  private callTree(root: WrittenFunction): WrittenFunction[] {
    const tree = new Set([root]);
    for (const { callees } of tree) for (const name of callees) tree.add(this.defined.get(name) ?? root);
    return [...tree];
  }

  private interfaceOf(kernel: WrittenFunction): Set<string> {
    return new Set(this.callTree(kernel).flatMap(({ variables }) => [...variables]));
  }

  private modesOf(kernel: WrittenFunction): string[] {
    const modes = this.module.global(kernel.symbol) ? executionModes(this.source, kernel.symbol) : [];
    if (this.callTree(kernel).some(({ forbidsContraction }) => forbidsContraction)) modes.push(["ContractionOff"]);
    const lines = modes.map(([mode, ...operands]) =>
      [
        "OpExecutionMode",
        this.functionId(kernel.symbol),
        this.registry.enumerant("ExecutionMode", mode),
        ...operands,
      ].join(" "),
    );
    return [...new Set(lines)];
  }

  /** Consumers choose the names of the built-in functions by it. */
  private sourceLanguage(): string {
    const [version] = this.source.metadata.children("!opencl.ocl.version");
    const [major, minor = 0] = ir.integersIn(version ?? "");
    return major ? `OpSource OpenCL_C ${major * 100000 + minor * 1000}` : "OpSource Unknown 0";
  }
}

function located(error: unknown, fn: MachineFunction): unknown {
  const where = `(function '${fn.name}', in the output)`;
  if (error instanceof PassError) {
    const notes = [{ message: `the instruction is: ${printInstr(error.instr)}` }, ...error.notes];
    return new MirError(error.code, `${error.message} ${where}`, error.instr.line || fn.line, 0, notes);
  }
  const isUnplaced = error instanceof MirError && error.line === 0;
  return isUnplaced ? new MirError(error.code, `${error.message} ${where}`, fn.line, 1, error.notes) : error;
}
