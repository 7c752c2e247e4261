/** The static rules of convergence control. That a token dominates its uses is checked with every other register. */
import { Loops, type Loop } from "../../analysis/cfg/loops.js";
import { flagBits, Op, PassError, Property } from "../../mir/index.js";
import type { Block, Instr, MachineFunction, VReg } from "../../mir/index.js";
import { makesToken, tokensOf } from "./tokens.js";

const NOT_CONVERGENT = flagBits("noconvergent");

export function verifyTokens(fn: MachineFunction): void {
  if (!fn.blocks.some((block) => block.instructions().some(makesToken))) return;
  const loops = new Loops(fn);
  for (const block of fn.blocks) {
    let followsConvergent = false;
    for (const instr of block.instructions()) {
      if (instr.has(Property.Debug)) continue;
      const tokens = tokensOf(instr);
      const fault =
        useFault(instr, tokens) ??
        placeFault(instr, block === fn.blocks[0], followsConvergent) ??
        (tokens.length > 0 ? loopFault(instr, tokens[0], loops) : undefined);
      if (fault) throw new PassError(instr, "bad-convergence-token", fault);
      followsConvergent ||= isConvergent(instr);
    }
  }
}

function isConvergent(instr: Instr): boolean {
  return instr.has(Property.Convergent) && !(instr.flags & NOT_CONVERGENT);
}

function useFault(instr: Instr, tokens: readonly VReg[]): string | undefined {
  if (tokens.length > 1) return "an operation may use only one convergence token";
  if (instr.opcode === Op.CONVERGENCECTRL_LOOP) return tokens[0] ? undefined : "a loop token needs an outer token";
  if (makesToken(instr)) return tokens[0] && "an entry or anchor token takes no token";
  // What selection makes of a convergent operation need not be convergent, and what it adds has no token.
  if (!instr.has(Property.Generic) && instr.opcode !== Op.COPY && !instr.isPhi) return undefined;
  if (!tokens[0]) return isConvergent(instr) ? "this convergent operation has no token, but others do" : undefined;
  return instr.has(Property.Convergent) ? undefined : "only a convergent operation may use a convergence token";
}

function placeFault({ opcode }: Instr, isInEntryBlock: boolean, followsConvergent: boolean): string | undefined {
  if (opcode === Op.CONVERGENCECTRL_ENTRY && !isInEntryBlock) return "an entry token must be made in the entry block";
  if (!followsConvergent || (opcode !== Op.CONVERGENCECTRL_ENTRY && opcode !== Op.CONVERGENCECTRL_LOOP))
    return undefined;
  return "an entry or loop token must come before every other convergent operation of its block";
}

/** A token enters a loop only through the one loop token in its header, which counts the iterations. */
function loopFault(instr: Instr, token: VReg, loops: Loops): string | undefined {
  const around = new Set<Loop | null>([null]);
  for (let loop = loops.loopOf(token.def?.block as Block); loop; loop = loop.parent) around.add(loop);
  const loop = loops.loopOf(instr.block as Block);
  if (!loop || around.has(loop)) return undefined;
  if (instr.opcode !== Op.CONVERGENCECTRL_LOOP) return "a token from outside a loop may be used only by a loop token";
  if (loop.header === instr.block && around.has(loop.parent)) return undefined;
  return "a loop token must stand in the header of the outermost loop that its outer token is not in";
}
