/** Convergence tokens: the three opcodes that make one, and the operands that tie an operation to one. */
import { Op, regOf, type Instr, type MachineFunction, type Operand, type VReg } from "../../mir/index.js";

export function makesToken({ opcode }: Instr): boolean {
  return opcode >= Op.CONVERGENCECTRL_ENTRY && opcode <= Op.CONVERGENCECTRL_LOOP;
}

function isToken(op: Operand): boolean {
  const def = regOf(op)?.def;
  return def !== undefined && def !== null && makesToken(def);
}

/** The tokens that an instruction reads. A well-formed one reads at most one. */
export function tokensOf(instr: Instr): VReg[] {
  return instr.ops.flatMap((op, index) => (index >= instr.numDefs && isToken(op) ? [instr.reg(index)] : []));
}

/** Ends the life of the tokens that `makers` define, or gives them the class in which the target keeps them. */
export function settleTokens(fn: MachineFunction, makers: readonly Instr[]): void {
  const { tokenClass } = fn.target.tables.uniformity;
  for (const maker of makers) {
    const token = maker.reg(0);
    if (tokenClass !== null) {
      token.regClass = fn.target.registers.class(tokenClass);
      continue;
    }
    for (const user of token.users()) {
      const ops = user.ops.filter((op) => regOf(op) !== token);
      fn.rewrite(user, user.desc, ops, user.numDefs);
    }
    fn.erase(maker);
  }
}
