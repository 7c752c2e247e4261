/** Prints instructions as llc does. */
import { printFloatLiteral } from "../mir/float-text.js";
import { FLAG_NAMES, type Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { regOf, RegFlag, TIED_SHIFT, type Operand, type VReg } from "../mir/operands.js";
import { NO_TYPE } from "../mir/types.js";
import { Property } from "../target/instr-desc.js";
import { REGISTER_FLAGS } from "./register-reader.js";

const flagTexts = new Map<number, string>();

function registerFlags(flags: number): string {
  let text = flagTexts.get(flags);
  if (text === undefined) {
    const role = flags & (RegFlag.Implicit | RegFlag.Def);
    const holds = (flag: number): boolean =>
      flag & (RegFlag.Implicit | RegFlag.Def) ? flag === role : (flags & flag) !== 0;
    text = [...REGISTER_FLAGS].map(([name, flag]) => (holds(flag) ? `${name} ` : "")).join("");
    flagTexts.set(flags, text);
  }
  return text;
}

function tie(flags: number): string {
  return flags >> TIED_SHIFT ? `(tied-def ${(flags >> TIED_SHIFT) - 1})` : "";
}

export function classOrBank(reg: VReg): string {
  return reg.regClass?.name ?? reg.bank?.name ?? "_";
}

export function printOperand(op: Operand): string {
  switch (op.kind) {
    case "vreg":
      return `%${op.name}`;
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
  const { ops, numDefs, desc } = instr;
  const isConstant = (instr.opcode === Op.G_CONSTANT || instr.opcode === Op.G_FCONSTANT) && numDefs === 1;
  const typeIndices = withTypes && !instr.has(Property.Variadic) ? desc.typeIndices : null;
  let typesShown = 0;
  let text = "";
  for (let i = 0; i < ops.length; i++) {
    if (i === numDefs) text += `${head(instr)} `;
    else if (i > 0) text += ", ";
    const op = ops[i];
    const reg = regOf(op);
    if (!reg) {
      text += isConstant && i === 1 && op.kind === "imm" ? printConstant(instr) : printOperand(op);
      continue;
    }
    if (!reg.def && instr.has(Property.Debug)) {
      text += "$noreg";
      continue;
    }
    text += printOperand(op);
    const isMarked = op.kind === "marked";
    if (i < numDefs || !reg.def || (isMarked && op.flags & RegFlag.Def)) text += `:${classOrBank(reg)}`;
    if (isMarked) text += tie(op.flags);
    if (!withTypes || reg.type === NO_TYPE) continue;
    const bit = typeIndices && typeIndices[i] >= 0 ? 1 << typeIndices[i] : 0;
    if (!(typesShown & bit) || i < numDefs) text += `(${reg.type.text})`;
    typesShown |= bit;
  }
  if (ops.length === numDefs) text += head(instr);
  if (instr.trailer) text += `${ops.length > numDefs ? "," : ""} ${instr.trailer}`;
  return instr.memory.length > 0 ? `${text} :: ${instr.memory.join(", ")}` : text;
}

function head({ flags, numDefs, desc }: Instr): string {
  let text = numDefs > 0 ? " = " : "";
  for (let i = 0; flags >> i !== 0 && i < FLAG_NAMES.length; i++) if (flags & (1 << i)) text += `${FLAG_NAMES[i]} `;
  return text + desc.name;
}
