/** The first pass: gives tokens that are spelt as intrinsic calls their own opcodes, and checks how tokens are used. */
import { GIntrinsic, Op, regOf, type Instr, type MachineFunction } from "../../mir/index.js";
import { makesToken } from "./tokens.js";
import { verifyTokens } from "./verify-tokens.js";

const OPCODES = new Map([
  ["llvm.experimental.convergence.entry", Op.CONVERGENCECTRL_ENTRY],
  ["llvm.experimental.convergence.anchor", Op.CONVERGENCECTRL_ANCHOR],
  ["llvm.experimental.convergence.loop", Op.CONVERGENCECTRL_LOOP],
]);

export function prepareTokens(fn: MachineFunction): void {
  let hasTokens = false;
  for (const block of fn.blocks) {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.numDefs === 1 && instr.ops.length > 1 && instr.ops[1].kind === "intrinsic") convert(instr, fn);
      hasTokens ||= makesToken(instr);
    }
  }
  if (hasTokens) verifyTokens(fn);
}

function convert(instr: Instr, fn: MachineFunction): void {
  const opcode = OPCODES.get(GIntrinsic.of(instr)?.getIntrinsicID() ?? "");
  if (opcode === undefined) return;
  const registers = instr.ops.flatMap((op) => regOf(op) ?? []);
  fn.rewrite(instr, fn.target.desc(opcode), registers, 1);
}
