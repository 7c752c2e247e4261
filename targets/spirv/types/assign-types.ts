/**
 * The pass `spirv-assign-types`. The legalizer and the combiner know only low-level types, so after them some values
 * have no SPIR-V type and some users need another. This gives every value exactly one, by the roles of Typing.td, and
 * casts it for each user that disagrees. A definition is never changed to suit a user.
 */
import { ir, Builder, instructionsOf, Op, PassError, Property, reversePostOrder } from "tdsel/runtime";
import type { Instr, MachineFunction, VReg } from "tdsel/runtime";
import { sourceOfModule } from "./source.js";
import { roleOf } from "../tables.js";
import { assignedTypes, assignType, isAssignment, readAssignments, typeAtOperand } from "./assignment.js";
import * as types from "./type.js";
import type { Type } from "./type.js";

export function assignTypes(fn: MachineFunction): void {
  new Assigner(fn).run();
  fn.forget(assignedTypes);
}

/** Such a value is made again in the type that a user needs, rather than cast. */
function isLiteral({ def }: VReg): boolean {
  return def?.opcode === Op.G_CONSTANT || def?.opcode === Op.G_FCONSTANT || def?.opcode === Op.G_IMPLICIT_DEF;
}

function isCast(instr: Instr): boolean {
  return instr.desc.name === "G_SPV_CAST";
}

/** The type that a role decides by itself. */
function typeByRole(role: string, { type }: VReg): Type | undefined {
  if (role === "float") return ir.vectorType(type.lanes, types.floatType(type.bits));
  return role === "plain" ? types.plainType(type) : undefined;
}

/** The type of `value`'s shape whose lanes, or whose pointee, are those of `model`. */
function shapedLike(model: Type, { type: shape }: VReg): Type {
  const lane = types.laneOf(model);
  const element = lane.kind === "pointer" ? ir.pointerType(lane.pointee, shape.addressSpace) : lane;
  const type = types.isOpaque(model) ? model : ir.vectorType(shape.lanes, element);
  return types.fits(type, shape) ? type : types.plainType(shape);
}

function operandsIn(role: string, instr: Instr): VReg[] {
  return instr.ops.filter((op, index): op is VReg => op.kind === "vreg" && roleOf(instr, index) === role);
}

class Assigner {
  private readonly builder: Builder;
  private readonly instrs: Instr[];
  private readonly recorded: Map<VReg, Type>;
  private readonly chosen = new Map<VReg, Type>();
  private readonly casts = new Map<string, VReg>();

  constructor(private readonly fn: MachineFunction) {
    this.builder = new Builder(fn);
    const all = instructionsOf(reversePostOrder(fn.blocks));
    this.recorded = readAssignments(fn, all);
    for (const instr of all) if (isAssignment(instr)) fn.erase(instr);
    this.instrs = all.filter((instr) => !instr.has(Property.Debug));
  }

  run(): void {
    const { fn, chosen } = this;
    for (const instr of this.instrs) if (instr.numDefs > 0) chosen.set(instr.reg(0), this.resultType(instr));
    for (const instr of this.instrs) this.castOperands(instr);
    for (const instr of instructionsOf(reversePostOrder(fn.blocks)).reverse()) if (instr.isDead) fn.erase(instr);
    const regClass = fn.target.registers.class("id");
    for (const [value, type] of chosen) {
      if (!value.def) continue;
      value.regClass = regClass;
      value.bank = regClass.bank;
      assignType(this.builder.after(value.def), value, type);
    }
  }

  private resultType(instr: Instr): Type {
    const result = instr.reg(0);
    const recorded = this.recorded.get(result);
    if (isCast(instr)) return typeAtOperand(this.fn, instr, 2);
    if (instr.opcode === Op.G_GLOBAL_VALUE) {
      const source = this.fn.module.state(sourceOfModule);
      const { type, space } = source.variable(instr.operand(1, "symbol").value.base);
      return source.pointerToStorage(type, space);
    }
    const isShared = instr.opcode < Op.FirstTargetOpcode;
    if (recorded && !isShared) return recorded;
    const role = roleOf(instr, 0);
    if (role === undefined) throw new PassError(instr, "no-type", `no Typing gives the type of ${instr.desc.name}`);
    const isCredible =
      recorded && types.fits(recorded, result.type) && !(types.isOpaque(recorded) && isLiteral(result));
    return typeByRole(role, result) ?? (isCredible ? recorded : shapedLike(this.inferredModel(instr), result));
  }

  /** Any type of the right shape is correct here; these guesses only save casts. */
  private inferredModel(instr: Instr): Type {
    const result = instr.reg(0);
    const alike = operandsIn("alike", instr).filter((value) => this.chosen.has(value));
    const computed = alike.find((value) => !isLiteral(value));
    if (computed) return this.typeOf(computed);
    for (const user of result.users()) {
      const role = user.has(Property.Debug) ? undefined : roleOf(user, user.ops.lastIndexOf(result));
      const wanted = isCast(user) ? typeAtOperand(this.fn, user, 2) : typeByRole(role ?? "", result);
      if (wanted && !types.isOpaque(wanted)) return wanted;
    }
    const literal = alike.find(({ def }) => def?.opcode !== Op.G_IMPLICIT_DEF);
    if (literal) return this.typeOf(literal);
    const address = operandsIn("address", instr).map((value) => this.typeOf(value))[0];
    const isTelling = address?.kind === "pointer" && !types.isOpaque(address.pointee);
    return isTelling ? address.pointee : types.plainType(result.type);
  }

  private castOperands(instr: Instr): void {
    const { fn } = this;
    const isSameType =
      instr.opcode === Op.G_BITCAST && this.typeOf(instr.reg(0)).text === this.typeOf(instr.reg(1)).text;
    if (isCast(instr) || isSameType) {
      fn.replaceAllUses(instr.reg(0), this.cast(instr.reg(1), this.typeOf(instr.reg(0)), instr));
      return fn.erase(instr);
    }
    const alike = operandsIn("alike", instr);
    const leader = instr.numDefs > 0 && alike[0] === instr.ops[0] ? alike[0] : alike.find((each) => !isLiteral(each));
    const model = alike.length + instr.numDefs > 0 ? this.typeOf(leader ?? alike[0] ?? instr.reg(0)) : undefined;
    for (let index = instr.numDefs; index < instr.ops.length; index++) {
      const value = instr.ops[index];
      if (value.kind !== "vreg") continue;
      const role = roleOf(instr, index) ?? "";
      let wanted = typeByRole(role, value);
      if (model && role === "alike") wanted = shapedLike(model, value);
      if (model && role === "address") wanted = ir.pointerType(model, value.type.addressSpace);
      if (wanted) fn.setOperand(instr, index, this.cast(value, wanted, instr));
    }
  }

  /** One cast, just after the definition, serves all users that need this type. */
  private cast(value: VReg, type: Type, user: Instr): VReg {
    const current = this.typeOf(value);
    if (current.text === type.text) return value;
    const key = `${value.id} ${type.text}`;
    const { def } = value;
    let cast = this.casts.get(key);
    if (cast) return cast;
    if (!def || (!isLiteral(value) && (types.isOpaque(current) || types.isOpaque(type))))
      throw new PassError(user, "type-clash", `%${value.name} is ${current.text}, but is used as ${type.text}`);
    const builder = this.builder.after(def);
    cast = isLiteral(value)
      ? builder.op(def.opcode, value.type, ...def.ops.slice(1))
      : builder.op(Op.G_BITCAST, value.type, value);
    this.casts.set(key, cast);
    this.chosen.set(cast, type);
    return cast;
  }

  private typeOf(value: VReg): Type {
    return this.chosen.get(value) ?? types.plainType(value.type);
  }
}
