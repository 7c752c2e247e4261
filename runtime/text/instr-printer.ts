/** Prints instructions as llc does. */
import { printFloatLiteral } from "../mir/float-text.js";
import { FLAG_NAMES, type Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { NOT_SMALL, regOf, RegFlag, TIED_SHIFT, type Operand, type VReg } from "../mir/operands.js";
import { NO_TYPE } from "../mir/types.js";
import { Property } from "../mir/target/instr-desc.js";
import type { RegisterClass } from "../mir/target/registers.js";
import { Char } from "./cursor.js";
import { Phrases } from "./phrases.js";
import { REGISTER_FLAGS } from "./register-reader.js";
import { Phrase, TextBuffer } from "./text-buffer.js";

const scratch = new TextBuffer();
const phrases = new Phrases();
const [COMMA, BLOCK] = [new Phrase(", "), new Phrase("%bb.")];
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
  scratch.take();
  writeInstr(scratch, instr, withTypes);
  return scratch.take();
}

export function writeInstr(out: TextBuffer, instr: Instr, withTypes: boolean): void {
  if (!withTypes && isPlain(instr)) writePlain(out, instr);
  else writeAny(out, instr, withTypes);
  if (instr.trailer !== "") out.text(`${instr.ops.length > instr.numDefs ? "," : ""} ${instr.trailer}`);
  if (instr.memory.length > 0) out.text(` :: ${instr.memory.join(", ")}`);
}

/** Whether only a sole result, if there is one, needs more than its name. Most selected instructions are so. */
function isPlain({ ops, numDefs, flags, desc }: Instr): boolean {
  if (flags !== 0 || numDefs > 1 || (desc.properties & Property.Generic) !== 0) return false;
  for (let i = 0; i < ops.length; i++) {
    const op = ops[i];
    if (op.isVReg === true ? (i < numDefs ? op.regClass : op.def) === null : i < numDefs || op.kind === "marked")
      return false;
  }
  return true;
}

function writePlain(out: TextBuffer, { ops, numDefs, desc }: Instr): void {
  for (let i = 0; i <= ops.length; i++) {
    if (i === numDefs) out.phrase(phrases.opcode(desc));
    if (i === ops.length) return;
    if (i > numDefs) out.phrase(COMMA);
    else if (i === numDefs) out.char(Char.Space);
    writeOperand(out, ops[i]);
    if (i < numDefs) out.phrase(phrases.afterResult((ops[i] as VReg).regClass as RegisterClass));
  }
}

function writeAny(out: TextBuffer, instr: Instr, withTypes: boolean): void {
  const { ops, numDefs, desc } = instr;
  const isConstant = (instr.opcode === Op.G_CONSTANT || instr.opcode === Op.G_FCONSTANT) && numDefs === 1;
  const typeIndices = withTypes && !instr.has(Property.Variadic) ? desc.typeIndices : null;
  let typesShown = 0;
  for (let i = 0; i < ops.length; i++) {
    if (i === numDefs) writeHead(out, instr);
    else if (i > 0) out.char(Char.Comma);
    if (i > 0 || numDefs === 0) out.char(Char.Space);
    const op = ops[i];
    const reg = regOf(op);
    if (!reg) {
      if (isConstant && i === 1 && op.kind === "imm") out.text(printConstant(instr));
      else writeOperand(out, op);
      continue;
    }
    if (!reg.def && instr.has(Property.Debug)) {
      out.text("$noreg");
      continue;
    }
    writeOperand(out, op);
    const isMarked = op.kind === "marked";
    if (i < numDefs || !reg.def || (isMarked && op.flags & RegFlag.Def)) {
      out.char(Char.Colon);
      out.text(classOrBank(reg));
    }
    if (isMarked && op.flags !== 0) out.text(tie(op.flags));
    if (!withTypes || reg.type === NO_TYPE) continue;
    const bit = typeIndices && typeIndices[i] >= 0 ? 1 << typeIndices[i] : 0;
    if (!(typesShown & bit) || i < numDefs) out.text(`(${reg.type.text})`);
    typesShown |= bit;
  }
  if (ops.length === numDefs) writeHead(out, instr);
}

/** The commonest operands are numbers, which need not become strings first. */
function writeOperand(out: TextBuffer, op: Operand): void {
  if (op.isVReg === true) {
    out.char(Char.Percent);
    if (typeof op.name === "number" && op.name < -NOT_SMALL) out.number(op.name);
    else out.text(`${op.name}`);
  } else if (op.kind === "phys") {
    out.phrase(phrases.register(op, printOperand));
  } else if (op.kind === "block" && op.value.number < -NOT_SMALL) {
    out.phrase(BLOCK);
    out.number(op.value.number);
  } else if (op.kind === "marked" && op.flags === 0 && op.text !== "") {
    writeOperand(out, op.value);
    out.char(Char.Dot);
    out.text(op.text);
  } else if (op.kind === "imm" && op.small > NOT_SMALL && op.text === "") {
    if (op.small < 0) out.char(Char.Minus);
    out.number(Math.abs(op.small));
  } else {
    out.text(printOperand(op));
  }
}

function writeHead(out: TextBuffer, { flags, numDefs, desc }: Instr): void {
  if (numDefs > 0) out.text(" = ");
  for (let i = 0; flags >> i !== 0 && i < FLAG_NAMES.length; i++) if (flags & (1 << i)) out.text(`${FLAG_NAMES[i]} `);
  out.phrase(phrases.opcode(desc));
}
