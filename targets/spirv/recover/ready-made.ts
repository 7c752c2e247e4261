/**
 * llc has already turned signatures, calls and OpenCL's built-in functions into SPIR-V instructions. Here they lose
 * their type operand to an `ASSIGN_TYPE`, and their operands are pinned to the types that they have now.
 */
import { ir, Op, PassError, Property, s32, symbol, type Instr } from "tdsel/runtime";
import { decodeString } from "../strings.js";
import { extendedInstruction, findInstruction, opcodeOfHelper, roleOf } from "../tables.js";
import type { Recovery } from "./recovery.js";
import { agrees, corrupt, declaredSignature, declaredType, decorationOf } from "./stated-types.js";

export class ReadyMade {
  /** The function that is being compiled. Any later `OpFunction` declares one that it calls. */
  private own: ir.Signature | undefined;
  private parameters: ir.Signature["parameters"] = [];

  constructor(private readonly recovery: Recovery) {}

  translate(instr: Instr): void {
    const { name } = instr.desc;
    if (name === "OpFunction") this.translateFunction(instr);
    else if (name === "OpFunctionParameter") this.translateParameter(instr);
    else if (name === "OpFunctionCall") this.translateCall(instr);
    else if (name === "OpVariable" && decorationOf(instr, "BuiltIn")) this.translateBuiltInVariable(instr);
    else if (name === "OpReturnValue" && this.own) this.pinOperand(instr, 0, this.own.result);
    else this.translateOperation(instr);
  }

  private translateFunction(instr: Instr): void {
    const { recovery } = this;
    const name = this.own ? linkageSymbol(instr) : ir.symbolFor(recovery.fn.name);
    const { result, parameters } = declaredSignature(instr, recovery.source.function(name));
    const signature = recovery.signature(name, [result, ...parameters]);
    this.own ??= signature;
    this.parameters = signature.parameters;
    recovery.replace(instr, "OpFunction", [symbol("global", name), instr.ops[2]]);
    recovery.settle(instr, signature.result);
  }

  private translateParameter(instr: Instr): void {
    const [type, ...rest] = this.parameters;
    if (!type) throw corrupt(instr, "the function's type has fewer parameters");
    const stated = declaredType(instr, 1);
    if (!agrees(stated, type)) throw corrupt(instr, `the parameter is ${type.text} in the IR`);
    this.parameters = rest;
    const { known } = this.recovery;
    if (!known.has(instr.reg(0))) known.set(instr.reg(0), stated);
    this.recovery.replace(instr, "OpFunctionParameter", []);
    this.recovery.settle(instr, type);
  }

  private translateCall(instr: Instr): void {
    const { recovery } = this;
    const callee = instr.operand(2, "symbol");
    const args = instr.ops.slice(3).map((_, index) => instr.reg(index + 3));
    const helper = opcodeOfHelper(ir.nameOf(callee.value.base));
    if (helper !== undefined) return recovery.replace(instr, helper, args);
    const stated = declaredType(instr, 1);
    const { result, parameters } = recovery.signature(callee.value.base, [
      stated,
      ...args.map((arg) => recovery.known.get(arg)),
    ]);
    if (!agrees(stated, result)) throw corrupt(instr, `the call gives ${result.text} in the IR`);
    if (args.length !== parameters.length)
      throw new PassError(instr, "bad-operand", `${callee.value.base} takes ${parameters.length} arguments`);
    const pinned = args.map((arg, index) => recovery.pin(arg, parameters[index], instr));
    recovery.replace(instr, "OpFunctionCall", [callee, ...pinned]);
    recovery.settle(instr, result);
  }

  /** It is declared where it is first read, though other blocks may read it too. */
  private translateBuiltInVariable(instr: Instr): void {
    const { fn, source } = this.recovery;
    declaredType(instr, 1);
    const [name, address] = [linkageSymbol(instr), instr.reg(0)];
    const copies = address.users().filter(({ opcode }) => opcode === Op.COPY);
    for (const copy of copies) fn.replaceAllUses(copy.reg(0), address);
    for (const user of address.users()) if (copies.includes(user) || user.has(Property.Debug)) fn.erase(user);
    address.type = fn.subtarget.pointerType(source.variable(name).space);
    this.recovery.replace(instr, Op.G_GLOBAL_VALUE, [symbol("global", name)]);
    if (instr !== fn.blocks[0].first) fn.move(instr, fn.blocks[0], fn.blocks[0].first);
  }

  private translateOperation(instr: Instr): void {
    const { recovery } = this;
    const isExtended = instr.desc.name === "OpExtInst";
    const name = isExtended ? extendedName(instr) : instr.desc.name;
    if (!findInstruction(name)) throw new PassError(instr, "unsupported-instruction", `${name} is not supported`);
    if (instr.numDefs > 0) {
      const [stated, assigned] = [declaredType(instr, 1), recovery.known.get(instr.reg(0))];
      if (assigned && !agrees(stated, assigned)) throw corrupt(instr, `the result is ${assigned.text} in the IR`);
      recovery.replace(instr, name, instr.ops.slice(isExtended ? 4 : 2));
      if (instr.reg(0).type.size === 0) instr.reg(0).type = s32;
      recovery.settle(instr, stated);
    }
    for (let index = instr.numDefs; index < instr.ops.length; index++) {
      const value = instr.ops[index];
      if (value.kind !== "vreg") continue;
      const type = recovery.known.get(value);
      if (type && (roleOf(instr, index) ?? "any") === "any") this.pinOperand(instr, index, type);
    }
  }

  private pinOperand(instr: Instr, index: number, type: ir.Signature["result"]): void {
    this.recovery.fn.setOperand(instr, index, this.recovery.pin(instr.reg(index), type, instr));
  }
}

function extendedName(instr: Instr): string {
  const row = instr.imm(2) === 0n ? extendedInstruction(Number(instr.imm(3))) : undefined;
  if (!row) throw new PassError(instr, "unsupported-instruction", "this is not an instruction of OpenCL.std");
  return row.Name;
}

function linkageSymbol(def: Instr): string {
  const decoration = decorationOf(def, "LinkageAttributes");
  if (!decoration) throw corrupt(def, "it has no linkage name");
  return ir.symbolFor(decodeString(decoration, 2).text);
}
