/** Position-independent code. In 32-bit mode it reaches everything from the address of the global offset table. */
import {
  Builder,
  imm,
  Op,
  phys,
  RegFlag,
  symbol,
  type MachineFunction,
  type OperandHook,
  type PassHook,
  type TestHook,
  type VReg,
} from "tdsel/runtime";

function computeTableAddress(fn: MachineFunction): VReg {
  const [entry] = fn.blocks;
  const builder = new Builder(fn).at(entry, entry.first);
  const [here, table] = [0, 1].map(() => fn.newReg(fn.subtarget.pointerType()));
  for (const reg of [here, table]) {
    reg.regClass = fn.target.registers.class("gr32");
    reg.bank = reg.regClass.bank;
  }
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
export const callThroughPlt: PassHook = (fn) => {
  if (!fn.subtarget.positionIndependent || fn.subtarget.has("64bit-mode")) return;
  for (const call of fn.blocks.flatMap((block) => block.instructions())) {
    const [callee] = call.ops;
    if (call.desc.name !== "CALLpcrel32" || callee.kind !== "symbol") continue;
    const { kind, base, offset } = callee.value;
    if (kind === "global" && fn.module.global(base)?.isLocal) continue;
    new Builder(fn).before(call).instr(Op.COPY, [phys("ebx")], [fn.state(computeTableAddress)]);
    fn.setOperand(call, 0, symbol(kind, base, offset, "x86-plt"));
    fn.addOperand(call, phys("ebx", RegFlag.Implicit));
  }
};

export const hasAbsoluteJumpTables: TestHook = ({ fn }) => fn.header.section("jumpTable").kind === "block-address";
