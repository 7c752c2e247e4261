/**
 * Structurized control flow. `amdgcn.if`, `else` and `loop` fuse with the branch on their result, and the EXEC masks that
 * pass between these intrinsics are pinned to scalar registers, since their phis stand at divergent joins.
 */
import {
  blockOperand,
  Builder,
  constantOf,
  GIntrinsic,
  GPhi,
  instructionsOf,
  Op,
  PassError,
  type Block,
  type Instr,
  type MachineFunction,
  type VReg,
} from "tdsel/runtime";
import { maskClass, placeIn } from "./wave.js";

const BRANCHES = new Map([
  ["llvm.amdgcn.if", "SI_IF"],
  ["llvm.amdgcn.else", "SI_ELSE"],
  ["llvm.amdgcn.loop", "SI_LOOP"],
]);

export function lowerControlFlow(fn: MachineFunction): void {
  const masks = new Set<VReg>();
  const following = new Map(fn.blocks.map((block, index) => [block, fn.blocks.at(index + 1)]));
  for (const instr of instructionsOf(fn.blocks)) {
    const call = instr.block && GIntrinsic.of(instr);
    const opcode = call && BRANCHES.get(call.getIntrinsicID());
    if (opcode && instr.numDefs === 2) masks.add(instr.reg(1));
    if (call?.is("llvm.amdgcn.if.break")) masks.add(instr.reg(0));
    if (opcode) fuseWithBranch(fn, call, opcode, following.get(instr.block as Block));
  }
  pinMasks(fn, masks);
}

function fuseWithBranch(fn: MachineFunction, call: GIntrinsic, opcode: string, following: Block | undefined): void {
  const { instr } = call;
  const block = instr.block as Block;
  const onlyUser = (reg: VReg): Instr | undefined => (reg.useCount === 1 ? reg.users()[0] : undefined);
  const user = onlyUser(instr.reg(0));
  const negation = user?.opcode === Op.G_XOR && constantOf(user.ops[2]) === -1n ? user : undefined;
  const branch = negation ? onlyUser(negation.reg(0)) : user;
  const jump = branch?.next?.opcode === Op.G_BR ? branch.next : undefined;
  const otherwise = jump?.operand(0, "block").value ?? following;
  if (branch?.opcode !== Op.G_BRCOND || branch.block !== block || !otherwise) {
    const message = `the first result of ${call.getIntrinsicID()} must be used only by the branch that ends its block`;
    throw new PassError(instr, "unstructured-control-flow", message);
  }
  const targets = [branch.operand(1, "block").value, otherwise];
  const [ifTrue, ifFalse] = negation ? targets.reverse() : targets;
  const builder = new Builder(fn).before(branch);
  builder.instr(opcode, instr.ops.slice(1, instr.numDefs), [...call.getArguments(), blockOperand(ifFalse)]);
  builder.instr(Op.G_BR, [], [blockOperand(ifTrue)]);
  for (const replaced of [jump, branch, negation, instr]) if (replaced) fn.erase(replaced);
}

function pinMasks(fn: MachineFunction, masks: Set<VReg>): void {
  const pinned = (reg: VReg): VReg => placeIn(fn, reg, maskClass(fn));
  for (const mask of masks) for (const user of pinned(mask).users()) if (user.isPhi) masks.add(user.reg(0));
  const builder = new Builder(fn);
  for (const mask of masks) {
    const phi = GPhi.of(mask.def);
    if (!phi) continue;
    for (const { value, block, index } of phi.getIncoming()) {
      if (masks.has(value)) continue;
      builder.before(phi.instr).beforeTerminators(block);
      fn.setOperand(phi.instr, index, builder.copy(pinned(fn.newReg(value.type)), value));
    }
    fn.rewrite(phi.instr, fn.target.desc(Op.PHI), [...phi.instr.ops], 1);
  }
}

/** The arguments and results are in physical registers already. */
export function selectCall(call: Instr, { fn }: Builder): boolean {
  fn.rewrite(call, fn.target.desc("SI_CALL"), [...call.ops], call.numDefs);
  return true;
}
