/**
 * Which values are surely floats. The x87 unit makes a signalling NaN quiet as it loads one, so it must not carry an
 * integer, and MIR does not tell the two apart. A value is safe there if floats are all that it is made from, or if float
 * operations are all that read it.
 */
import {
  instructionsOf,
  Op,
  regOf,
  type Instr,
  type MachineFunction,
  type Operand,
  type TestHook,
  type VReg,
} from "tdsel/runtime";

const ROUNDED = ["FADD", "FSUB", "FMUL", "FDIV", "FSQRT"].flatMap((name) => [name, `STRICT_${name}`]);
const ARITHMETIC = [...ROUNDED, "FNEG", "FABS", "FPEXT", "FPTRUNC"];
const generic = (names: string[]): ReadonlySet<string> => new Set(names.map((name) => `G_${name}`));
const MAKERS = generic([...ARITHMETIC, "SITOFP", "UITOFP", "FILD", "FCONSTANT", "IMPLICIT_DEF"]);
const READERS = generic([...ARITHMETIC, "FCMP", "FPTOSI", "FPTOUI", "FIST"]);

function isStackRegister(op: Operand): boolean {
  return op.kind === "phys" && op.value.startsWith("fp");
}

/** Whether it only hands on one of its operands. */
function passesOn({ opcode, ops }: Instr): boolean {
  if (opcode === Op.COPY) return ops[0].kind === "vreg" && ops[1].kind === "vreg";
  return opcode === Op.G_PHI || opcode === Op.G_SELECT || opcode === Op.G_FREEZE;
}

function sourcesOf(instr: Instr): Instr[] {
  return instr.ops.slice(instr.opcode === Op.G_SELECT ? 2 : 1).flatMap((op) => regOf(op)?.def ?? []);
}

function readersOf(instr: Instr): Instr[] {
  return instr.reg(0).users();
}

function makesFloat(instr: Instr): boolean {
  return instr.opcode === Op.COPY ? isStackRegister(instr.ops[1]) : MAKERS.has(instr.desc.name) && !isSignalling(instr);
}

/** Whether it is a constant that a load would change. */
function isSignalling(instr: Instr): boolean {
  const { bits } = instr.typeAt(0);
  if (instr.opcode !== Op.G_FCONSTANT || bits > 64) return false;
  const [exponent, fraction] = bits === 32 ? [8, 23] : [11, 52];
  const magnitude = BigInt.asUintN(bits - 1, instr.imm(1));
  const infinity = ((1n << BigInt(exponent)) - 1n) << BigInt(fraction);
  return magnitude > infinity && magnitude < infinity + (1n << BigInt(fraction - 1));
}

function readsFloat(instr: Instr): boolean {
  return instr.opcode === Op.COPY ? isStackRegister(instr.ops[0]) : READERS.has(instr.desc.name);
}

/** The most of `passers` whose neighbours on one side are all among them or pass `isFloat`. */
function closedSet(
  passers: readonly Instr[],
  isFloat: (instr: Instr) => boolean,
  neighbours: (instr: Instr) => Instr[],
  dependants: (instr: Instr) => Instr[],
): Set<Instr> {
  const kept = new Set(passers);
  const dropped = passers.filter((instr) => !neighbours(instr).every((other) => kept.has(other) || isFloat(other)));
  for (let instr = dropped.pop(); instr; instr = dropped.pop()) {
    if (kept.delete(instr)) for (const other of dependants(instr)) dropped.push(other);
  }
  return kept;
}

function findFloatPassers(fn: MachineFunction): { madeOfFloats: Set<Instr>; readAsFloats: Set<Instr> } {
  const passers = [...instructionsOf(fn.blocks)].filter(passesOn);
  return {
    madeOfFloats: closedSet(passers, makesFloat, sourcesOf, readersOf),
    readAsFloats: closedSet(passers, readsFloat, readersOf, sourcesOf),
  };
}

export const holdsFloat: TestHook = ({ fn }, operand) => {
  const value = operand as VReg;
  const { madeOfFloats, readAsFloats } = fn.state(findFloatPassers);
  if (value.def && (makesFloat(value.def) || madeOfFloats.has(value.def))) return true;
  return value.useCount > 0 && value.users().every((user) => readsFloat(user) || readAsFloats.has(user));
};
