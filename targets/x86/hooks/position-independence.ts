/** Position-independent code. In 32-bit mode it reaches everything from the address of the global offset table. */
import {
  Builder,
  imm,
  NO_REGISTER,
  Op,
  phys,
  RegFlag,
  symbol,
  type Instr,
  type MachineFunction,
  type OperandHook,
  type VReg,
} from "tdsel/runtime";

function newAddress(fn: MachineFunction): VReg {
  const reg = fn.newReg(fn.subtarget.pointerType());
  reg.regClass = fn.target.registers.class(`gr${reg.type.bits}`);
  reg.bank = reg.regClass.bank;
  return reg;
}

function computeTableAddress(fn: MachineFunction): VReg {
  const [entry] = fn.blocks;
  const builder = new Builder(fn).at(entry, entry.first);
  const [here, table] = [newAddress(fn), newAddress(fn)];
  builder.op("MOVPC32r", here, imm(0));
  return builder.op(
    "ADD32ri",
    table,
    here,
    symbol("external", "&_GLOBAL_OFFSET_TABLE_", 0n, "x86-got-absolute-address"),
  );
}

export const globalOffsetTable: OperandHook = ({ fn }) => fn.state(computeTableAddress);

/** An entry of the procedure linkage table expects the address of the GOT in EBX. */
export function callThroughPlt(fn: MachineFunction, call: Instr): void {
  const { kind, base, offset } = call.operand(0, "symbol").value;
  if (kind === "global" && fn.module.global(base)?.isLocal) return;
  new Builder(fn).before(call).instr(Op.COPY, [phys("ebx")], [fn.state(computeTableAddress)]);
  fn.setOperand(call, 0, symbol(kind, base, offset, "x86-plt"));
  fn.addOperand(call, phys("ebx", RegFlag.Implicit));
}

/** Has a call of x86-64 take the callee's address from the GOT. */
export function callThroughGot(fn: MachineFunction, call: Instr): void {
  const { kind, base, offset } = call.operand(0, "symbol").value;
  const entry = [phys("rip"), imm(1), NO_REGISTER, symbol(kind, base, offset, "x86-gotpcrel"), NO_REGISTER];
  const callee = new Builder(fn).before(call).op("MOV64rm", newAddress(fn), ...entry);
  fn.rewrite(call, fn.target.desc("CALL64r"), [callee, ...call.ops.slice(1)], 0);
}
