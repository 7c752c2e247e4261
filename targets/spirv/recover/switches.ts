/** `llvm.spv.switch`, which names its targets by their addresses. */
import { ir, blockOperand, imm, Op, PassError, s32, s64 } from "tdsel/runtime";
import type { Block, Instr, Operand, VReg } from "tdsel/runtime";
import * as types from "../types/type.js";
import { constantIn, type Recovery } from "./recovery.js";

const TAKEN = /ir-block-address-taken (%ir-block\.(?:"[^"]*"|[^,)]+))/;

/** llc follows the intrinsic with an indirect branch, only to state the block's successors. */
export function translateSwitch(recovery: Recovery, instr: Instr, [selector, ...rest]: VReg[]): void {
  const { bits } = selector.type;
  if (bits > s64.bits) throw new PassError(instr, "unsupported-type", "SPIR-V cannot switch on more than 64 bits");
  const successors = new Map(instr.block?.successors.map(({ block }) => [TAKEN.exec(block.label)?.[1], block]));
  const targets = rest.map((operand, index): Operand =>
    index % 2 === 0
      ? blockOperand(blockAt(instr, operand, successors))
      : imm(BigInt.asUintN(bits, constantIn(instr, operand))),
  );
  const exists = types.existsInMemory(ir.intType(bits));
  const key = exists ? selector : recovery.builder.before(instr).op(Op.G_ZEXT, bits < 32 ? s32 : s64, selector);
  const branch = instr.block?.last;
  if (branch?.opcode !== Op.G_BRINDIRECT) throw new PassError(instr, "bad-operand", "a G_BRINDIRECT must follow");
  recovery.replace(branch, "G_SPV_SWITCH", [key, ...targets]);
  recovery.fn.erase(instr);
}

/** `successors` are by their blocks in the IR. */
function blockAt(instr: Instr, address: VReg, successors: ReadonlyMap<string | undefined, Block>): Block {
  const symbol = address.def?.opcode === Op.G_BLOCK_ADDR ? address.def.operand(1, "symbol").value.base : "";
  const block = successors.get(symbol.slice(symbol.lastIndexOf("%ir-block."), -1));
  if (!block) throw new PassError(instr, "bad-operand", `%${address.name} is not the address of a successor`);
  return block;
}
