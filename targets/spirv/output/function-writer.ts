/** Writes one selected function. Its constants, annotations and declarations go to the module. */
import { ir, flagBits, instructionsOf, Op, PassError, Property, reversePostOrder } from "tdsel/runtime";
import type { Block, Instr, MachineFunction, VReg } from "tdsel/runtime";
import { findInstruction, flagDecorations, needsForType, type InstructionRow } from "../tables.js";
import { assignedTypes } from "../types/assignment.js";
import { laneOf, type Type } from "../types/type.js";
import type { ModuleWriter } from "./module-writer.js";
import { spellAccess, spellOperands, type Ids } from "./operands.js";
import type { Registry } from "./registry.js";

export interface WrittenFunction {
  readonly symbol: string;
  /** Where it starts in the input. */
  readonly line: number;
  /** In one piece, which takes a fraction of the memory that its lines do. */
  text: string;
  readonly callees: Set<string>;
  /** The ids of the global variables that it uses. */
  readonly variables: Set<string>;
  /** Whether it has arithmetic that must not be fused. */
  forbidsContraction: boolean;
  /** What precedes the interface in its `OpEntryPoint`. */
  entryPoint?: string;
}

const MAY_CONTRACT = flagBits("contract");

export class FunctionWriter implements Ids {
  private readonly registry: Registry;
  private readonly types: Map<VReg, Type>;
  private readonly ids = new Map<VReg | Block, string>();
  /** The results of declarations that an earlier function has made already. */
  private readonly repeated = new Set<VReg>();
  /** The block that follows each in the layout. */
  private readonly following: Map<Block, Block | undefined>;
  private readonly own: WrittenFunction;
  private readonly lines: string[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly module: ModuleWriter,
    symbol: string,
  ) {
    this.registry = module.registry;
    this.types = fn.state(assignedTypes);
    this.following = new Map(fn.blocks.map((block, index) => [block, fn.blocks.at(index + 1)]));
    this.own = { symbol, line: fn.line, text: "", callees: new Set(), variables: new Set(), forbidsContraction: false };
  }

  write(): WrittenFunction {
    const { lines } = this;
    // A block must come after those that dominate it.
    const blocks = reversePostOrder(this.fn.blocks);
    const instrs = instructionsOf(blocks);
    const placed = (place: string): Instr[] => instrs.filter((instr) => placeOf(instr) === place);
    this.writeHeads(placed("head"));
    for (const instr of placed("constants")) this.ids.set(instr.reg(0), this.constant(instr));
    for (const block of blocks) {
      lines.push(`${this.idOf(block)} = OpLabel`);
      if (block === blocks[0]) for (const instr of placed("variables")) lines.push(this.line(instr));
      this.writeBlock(block);
    }
    lines.push("OpFunctionEnd");
    for (const instr of placed("annotations")) this.annotate(instr);
    this.own.text = lines.join("\n");
    return this.own;
  }

  idOf(subject: VReg | Block): string {
    let id = this.ids.get(subject);
    if (!id) this.ids.set(subject, (id = this.registry.newId()));
    return id;
  }

  functionId(symbol: string): string {
    this.own.callees.add(ir.nameOf(symbol));
    return this.module.functionId(symbol);
  }

  /** The first `OpFunction` is this function's; the others declare what it calls. */
  private writeHeads(instrs: readonly Instr[]): void {
    const heads: Instr[][] = [];
    for (const instr of instrs) {
      if (instr.desc.name === "OpFunction") heads.push([]);
      heads.at(-1)?.push(instr);
    }
    for (const [index, [head, ...parameters]] of heads.entries()) {
      const symbol = head.operand(1, "symbol").value.base;
      const lines = index === 0 ? this.lines : this.module.declareFunction(symbol);
      if (!lines) {
        for (const instr of heads[index]) this.repeated.add(instr.reg(0));
        continue;
      }
      const id = this.module.functionId(symbol);
      const result = this.typeOf(head);
      const type = this.registry.functionType({ result, parameters: parameters.map((each) => this.typeOf(each)) });
      this.ids.set(head.reg(0), id);
      const [, control] = spellOperands(head, this.registry, { idOf: () => id, functionId: () => id });
      lines.push(`${id} = OpFunction ${this.registry.valueType(result)} ${control} ${type}`);
      for (const parameter of parameters) lines.push(this.line(parameter));
    }
  }

  private constant(instr: Instr): string {
    const { registry } = this;
    const row = rowOf(instr);
    if (row.Name === "GLOBAL_ADDRESS") {
      const variable = this.module.globals.variable(instr.operand(1, "symbol").value.base);
      for (const id of variable.reaches) this.own.variables.add(id);
      return variable.id;
    }
    if (row.Spelling === "OpConstant") return registry.number(this.typeOf(instr), instr.imm(1));
    return registry.constant(row.Name, this.typeOf(instr), spellOperands(instr, registry, this));
  }

  private writeBlock(block: Block): void {
    const { lines } = this;
    const next = this.following.get(block);
    const fallsInto = block.successors.some((edge) => edge.block === next) ? next : undefined;
    for (const instr of block.instructions()) {
      if (placeOf(instr) !== "body") continue;
      if (instr.desc.name === "OpBranchConditional") {
        // In MIR the other target is that of the next branch, or else the next block.
        const otherwise = block.last?.desc.name === "OpBranch" ? block.last.operand(0, "block").value : fallsInto;
        if (!otherwise) throw new PassError(instr, "malformed-mir", "the branch has no second target");
        return void lines.push(`${this.line(instr)} ${this.idOf(otherwise)}`);
      }
      lines.push(instr.isPhi ? this.phi(instr) : this.line(instr));
      if (instr.has(Property.Terminator)) return;
    }
    lines.push(fallsInto ? `OpBranch ${this.idOf(fallsInto)}` : "OpUnreachable");
  }

  /** A predecessor is listed once, however many edges come from it. */
  private phi(instr: Instr): string {
    const incoming = new Map<Block, VReg>();
    for (let i = 1; i < instr.ops.length; i += 2) incoming.set(instr.operand(i + 1, "block").value, instr.reg(i));
    const pairs = [...incoming].map(([block, value]) => `${this.idOf(value)} ${this.idOf(block)}`);
    return [this.idOf(instr.reg(0)), "= OpPhi", this.registry.valueType(this.typeOf(instr)), ...pairs].join(" ");
  }

  private line(instr: Instr): string {
    const { registry } = this;
    const row = rowOf(instr);
    const parts = [registry.opcode(row.Name)];
    if (instr.numDefs > 0) {
      parts.unshift(this.idOf(instr.reg(0)), "=");
      parts.push(registry.valueType(this.typeOf(instr)));
      this.decorateByFlags(instr, row);
    }
    if (row.Extended !== "") parts.push(this.module.extendedSet(), row.Extended);
    for (const operand of spellOperands(instr, registry, this)) parts.push(operand);
    if (row.TakesAccess) parts.push(...spellAccess(instr.memory, registry));
    if (row.IsContractible && !(instr.flags & MAY_CONTRACT)) this.own.forbidsContraction = true;
    const needs = needsForType(row.Name);
    const subject = needs.length > 0 && this.types.get(instr.reg(instr.numDefs > 0 ? 0 : instr.numExplicit - 1));
    for (const each of needs) if (subject && each.Type === laneOf(subject).text) registry.need(each);
    return parts.join(" ");
  }

  private decorateByFlags(instr: Instr, row: InstructionRow): void {
    if (instr.flags === 0) return;
    const { registry } = this;
    const rows = flagDecorations.filter(({ Flag }) => instr.flags & flagBits(Flag) && row.Flags.includes(Flag));
    for (const decoration of new Set(rows.map(({ Decoration }) => Decoration))) {
      const bits = rows.filter(({ Decoration, Bit }) => Decoration === decoration && Bit !== "");
      const mask = bits.map(({ Bit }) => registry.enumerant(decoration, Bit)).join("|");
      registry.decorate(this.idOf(instr.reg(0)), decoration, ...(mask ? [mask] : []));
    }
  }

  private annotate(instr: Instr): void {
    const { name } = instr.desc;
    const target = instr.ops[name === "OpEntryPoint" ? 1 : 0];
    if (target.kind !== "vreg" || !target.def || this.repeated.has(target)) return;
    if (name === "OpEntryPoint") this.own.entryPoint = this.line(instr);
    else if (name === "OpName") this.registry.names.push(this.line(instr));
    else this.registry.annotations.add(this.line(instr));
  }

  private typeOf(instr: Instr): Type {
    const type = this.types.get(instr.reg(0));
    if (type) return type;
    const advice = "write a rule that builds several instructions as a Lowering, which runs before types are assigned";
    throw new PassError(instr, "no-type", `the result has no ASSIGN_TYPE; ${advice}`);
  }
}

function rowOf(instr: Instr): InstructionRow {
  const row = findInstruction(instr.opcode === Op.COPY ? "OpCopyObject" : instr.desc.name);
  if (row) return row;
  const why = instr.has(Property.Generic) ? "all passes must have run" : "it is no SPIR-V instruction";
  throw new PassError(instr, "unsupported-instruction", `cannot write ${instr.desc.name}: ${why}`);
}

function placeOf(instr: Instr): string {
  return findInstruction(instr.desc.name)?.Place ?? (instr.has(Property.Debug) ? "nowhere" : "body");
}
