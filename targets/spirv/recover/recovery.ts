/** What the steps of `spirv-recover-types` share while they work on one function. */
import {
  ir,
  Builder,
  constantOf,
  Op,
  PassError,
  type Instr,
  type MachineFunction,
  type MachineModule,
} from "tdsel/runtime";
import type { Operand, VReg } from "tdsel/runtime";
import { sourceOfModule, type Source } from "../types/source.js";
import { typeOperand } from "../types/assignment.js";
import { expressible, existsAsValue, type Type } from "../types/type.js";

function signatures(_module: MachineModule): Map<string, ir.Signature> {
  return new Map();
}

export function constantIn(instr: Instr, operand: VReg): bigint {
  const value = constantOf(operand);
  if (value === undefined) throw new PassError(instr, "bad-operand", `%${operand.name} must be a constant`);
  return value;
}

export class Recovery {
  readonly builder: Builder;
  readonly source: Source;
  /** The type that the IR gives each value, which SPIR-V may lack. */
  readonly known = new Map<VReg, Type>();
  /** Results whose type is settled, since no rule replaces their definitions. */
  readonly settled = new Map<VReg, Type>();

  constructor(readonly fn: MachineFunction) {
    this.builder = new Builder(fn);
    this.source = fn.module.state(sourceOfModule);
  }

  typeOf(value: VReg, user: Instr): Type {
    const type = this.known.get(value);
    if (!type) throw new PassError(user, "no-type", `nothing states the type of %${value.name}`);
    return type;
  }

  /** Turns an instruction into another with the same results, and without its memory operands. */
  replace(instr: Instr, opcode: Op | string, uses: readonly Operand[]): void {
    this.fn.rewrite(instr, this.fn.target.desc(opcode), [...instr.ops.slice(0, instr.numDefs), ...uses], instr.numDefs);
    instr.memory = [];
  }

  settle(instr: Instr, type: Type): void {
    this.settled.set(instr.reg(0), this.valueType(type, instr));
    if (!this.known.has(instr.reg(0))) this.known.set(instr.reg(0), type);
  }

  /** `value` as an operand of `user` that keeps this type, whatever later passes put in its place. */
  pin(value: VReg, type: Type, user: Instr): VReg {
    const wanted = this.valueType(type, user);
    const literalKind = value.def?.opcode === Op.G_CONSTANT ? "int" : value.def?.opcode === Op.G_FCONSTANT && "float";
    if (wanted.kind === literalKind || this.settled.get(value)?.text === wanted.text) return value;
    return this.builder.before(user).op("G_SPV_CAST", value.type, value, typeOperand(wanted));
  }

  /** The IR's signature with pointees. Those of the first definition, declaration or call hold for the whole module. */
  signature(symbol: string, proposed: readonly (Type | undefined)[]): ir.Signature {
    const all = this.fn.module.state(signatures);
    let signature = all.get(ir.nameOf(symbol));
    if (!signature) {
      const callee = this.source.function(symbol);
      const [result, ...parameters] = [callee.result, ...callee.parameters].map((type, index) => {
        const proposal = proposed[index];
        const isFree = type.kind === "pointer" && !callee.hasFixedPointee[index - 1];
        if (isFree && (proposal?.kind === "handle" || (proposal?.kind === "pointer" && proposal.space === type.space)))
          return proposal;
        return type.kind === "pointer" ? this.source.pointerToStorage(type.pointee, type.space) : type;
      });
      all.set(ir.nameOf(symbol), (signature = { result, parameters }));
    }
    return signature;
  }

  private valueType(type: Type, instr: Instr): Type {
    const result = expressible(type);
    if (existsAsValue(result)) return result;
    const message = `SPIR-V has no type ${type.text}, and it cannot be split in a signature, a built-in or an aggregate`;
    throw new PassError(instr, "unsupported-type", message);
  }
}
