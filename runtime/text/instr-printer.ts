/** Prints instructions as llc does. */
import {
  entryOf,
  FLAG_NAMES,
  isMarkedDef,
  NO_TYPE,
  Op,
  printFloatLiteral,
  Property,
  RegFlag,
  regOf,
  TIED_SHIFT,
} from "../mir/index.js";
import type { Instr, Operand, VReg } from "../mir/index.js";
import { REGISTER_FLAGS } from "./register-reader.js";

const flagTexts = new Map<number, string>();

function registerFlags(flags: number): string {
  return entryOf(flagTexts, flags, () => {
    const role = flags & (RegFlag.Implicit | RegFlag.Def);
    const holds = (flag: number): boolean =>
      flag & (RegFlag.Implicit | RegFlag.Def) ? flag === role : (flags & flag) !== 0;
    return [...REGISTER_FLAGS].map(([name, flag]) => (holds(flag) ? `${name} ` : "")).join("");
  });
}

function tie(flags: number): string {
  return flags >> TIED_SHIFT ? `(tied-def ${(flags >> TIED_SHIFT) - 1})` : "";
}

export function classOrBank(reg: VReg): string {
  return reg.regClass?.name ?? reg.bank?.name ?? "_";
}

export function printOperand(op: Operand): string {
  if (op.isVReg === true) return `%${op.name}`;
  switch (op.kind) {
    case "imm":
      return op.text || op.value.toString();
    case "phys":
      return op.flags === 0 ? `$${op.value}` : `${registerFlags(op.flags)}$${op.value}${tie(op.flags)}`;
    case "marked":
      return `${registerFlags(op.flags)}%${op.value.name}${op.text && `.${op.text}`}`;
    case "block":
      return `%bb.${op.value.number}`;
    case "intrinsic":
      return `intrinsic(@${op.value})`;
    case "mask":
      return `shufflemask(${op.value.map((lane) => (lane < 0 ? "undef" : lane)).join(", ")})`;
    case "symbol": {
      const { targetFlags, base, offset } = op.value;
      const distance = offset === 0n ? "" : offset < 0n ? ` - ${-offset}` : ` + ${offset}`;
      return `${targetFlags && `target-flags(${targetFlags}) `}${base}${distance}`;
    }
    case "text":
      return op.value;
    default:
      return `${op.kind}(${op.value})`;
  }
}

function printConstant(instr: Instr): string {
  const { bits } = instr.reg(0).type;
  const { value, text } = instr.operand(1, "imm");
  if (instr.opcode === Op.G_FCONSTANT) return text || printFloatLiteral(value, bits);
  return bits === 1 ? `i1 ${value !== 0n}` : `i${bits} ${value}`;
}

/** A selected function's registers are printed without their types. */
export function printInstr(instr: Instr, withTypes = true): string {
  const { ops, numDefs, trailer, memory } = instr;
  let text = "";
  for (let i = 0; i < numDefs; i++) text += printOperandAt(instr, i, withTypes) + (i + 1 < numDefs ? ", " : " = ");
  if (instr.flags !== 0) text += printFlags(instr.flags);
  text += instr.desc.name;
  for (let i = numDefs; i < ops.length; i++) {
    const op = ops[i];
    // Most operands are these, and each join of two strings makes an object.
    if (!withTypes && op.isVReg === true && op.def !== null) text += (i > numDefs ? ", %" : " %") + op.name;
    else text += (i > numDefs ? ", " : " ") + printOperandAt(instr, i, withTypes);
  }
  if (trailer !== "") text += `${ops.length > numDefs ? "," : ""} ${trailer}`;
  for (let i = 0; i < memory.length; i++) text += (i > 0 ? ", " : " :: ") + memory[i].toString();
  return text;
}

function printFlags(flags: number): string {
  let text = "";
  for (let i = 0; i < FLAG_NAMES.length; i++) if (flags & (1 << i)) text += `${FLAG_NAMES[i]} `;
  return text;
}

function printOperandAt(instr: Instr, index: number, withTypes: boolean): string {
  const op = instr.ops[index];
  const reg = regOf(op);
  if (reg === null) {
    const isConstant = (instr.opcode === Op.G_CONSTANT || instr.opcode === Op.G_FCONSTANT) && instr.numDefs === 1;
    return isConstant && index === 1 && op.kind === "imm" ? printConstant(instr) : printOperand(op);
  }
  if (reg.def === null && instr.has(Property.Debug)) return "$noreg";
  let text = printOperand(op);
  if (index < instr.numDefs || reg.def === null || isMarkedDef(op)) text += `:${classOrBank(reg)}`;
  if (op.isVReg !== true) text += tie(op.flags);
  return withTypes && reg.type !== NO_TYPE && showsType(instr, index) ? `${text}(${reg.type.text})` : text;
}

/** Of the uses that share a type index, only the first shows the type, and only if no result has. */
function showsType(instr: Instr, index: number): boolean {
  if (index < instr.numDefs || instr.has(Property.Variadic)) return true;
  const { typeIndices } = instr.desc;
  return !(typeIndices[index] >= 0) || typeIndices.indexOf(typeIndices[index]) === index;
}
