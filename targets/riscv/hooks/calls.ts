/** Mends the calls and returns that llc's translator has lowered. */
import {
  Builder,
  instructionsOf,
  Op,
  phys,
  Property,
  RegFlag,
  regOf,
  s16,
  s32,
  s64,
  type Instr,
  type MachineFunction,
  type Operand,
  type PassHook,
  type Subtarget,
} from "tdsel/runtime";

/** llc's translator lets an indirect call go through x7, which would skip the check of its landing pad. */
export const checkIndirectCalls: PassHook = (fn) => {
  if (!fn.subtarget.has("experimental-zicfilp")) return;
  for (const instr of instructionsOf(fn.blocks)) {
    if (instr.desc.name === "PseudoCALLIndirect") fn.setOpcode(instr, fn.target.desc("PseudoCALLIndirectNonX7"));
  }
};

type PhysOperand = ReturnType<typeof phys>;

function registerName(operand: Operand): string {
  return operand.kind === "phys" ? operand.value : "";
}

/** A half in a wider float register needs ones above it, or code that uses Zfh reads a NaN. */
export const boxHalves: PassHook = (fn) => {
  for (const copy of instructionsOf(fn.blocks)) {
    if (copy.opcode !== Op.COPY || !registerName(copy.ops[0]).endsWith("_f")) continue;
    const extension = regOf(copy.ops[1])?.def;
    if (extension?.opcode !== Op.G_ANYEXT || extension.reg(1).type !== s16) continue;
    const builder = new Builder(fn).after(extension);
    fn.setOperand(copy, 1, builder.op(Op.G_OR, s32, extension.reg(0), builder.constant(s32, -0x10000)));
  }
};

/** The suffixes of the float registers in which the ABI returns nothing. */
function unusedFloatRegisters(subtarget: Subtarget): RegExp | undefined {
  if (subtarget.abi === "lp64f") return /_d$/;
  const isSoft = subtarget.abi === "" ? subtarget.has("e") : subtarget.abi !== "lp64d";
  return isSoft ? /_[hfd]$/ : undefined;
}

/** The registers that a call or a return gives, in order. */
function resultsOf(instr: Instr): PhysOperand[] {
  const isCall = instr.has(Property.Call);
  if (!isCall && instr.desc.name !== "PseudoRET") return [];
  return instr.ops
    .filter((op) => op.kind === "phys")
    .filter(({ value, flags }) => /^[xf]1[01]/.test(value) && (!isCall || (flags & RegFlag.Def) !== 0));
}

/** The copy that takes a result after a call, or that puts it in place before a return. */
function copyOf(register: string, instr: Instr): Instr | null {
  const [step, side] = instr.has(Property.Call) ? (["next", 1] as const) : (["prev", 0] as const);
  let copy = instr[step];
  while (copy && !(copy.opcode === Op.COPY && registerName(copy.ops[side]) === register)) copy = copy[step];
  return copy;
}

function redirect(fn: MachineFunction, copy: Instr, register: string): void {
  const isWrite = copy.ops[0].kind === "phys";
  const value = copy.reg(isWrite ? 1 : 0);
  const isNarrow = register.startsWith("x") && value.type.size < 64;
  const builder = new Builder(fn).before(copy);
  if (isWrite) builder.instr(Op.COPY, [phys(register)], [isNarrow ? builder.op(Op.G_ANYEXT, s64, value) : value]);
  else if (isNarrow) builder.op(Op.G_TRUNC, value, builder.copy(s64, phys(register)));
  else builder.copy(value, phys(register));
  fn.erase(copy);
}

/** Under `fastcc` the translator returns every float in a float register, while SelectionDAG keeps to the ABI. */
export const placeResults: PassHook = (fn) => {
  const unused = unusedFloatRegisters(fn.subtarget);
  if (!unused) return;
  for (const instr of [...instructionsOf(fn.blocks)]) {
    const results = resultsOf(instr);
    if (!results.some(({ value }) => unused.test(value))) continue;
    const copies = results.map(({ value }) => copyOf(value, instr));
    let [integers, floats] = [0, 0];
    for (const [index, result] of results.entries()) {
      const isInteger = result.value.startsWith("x") || unused.test(result.value);
      const register = isInteger ? `x1${integers++}` : `f1${floats++}${result.value.slice(-2)}`;
      fn.setOperand(instr, instr.ops.indexOf(result), phys(register, result.flags));
      if (copies[index]) redirect(fn, copies[index], register);
    }
  }
};
