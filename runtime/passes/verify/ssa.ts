/** Checks that each value has one definition, which comes before its uses. */
import { Dominators } from "../../analysis/cfg/dominators.js";
import { instructionsOf, PassError, RegFlag } from "../../mir/index.js";
import type { Block, Instr, MachineFunction, VReg } from "../../mir/index.js";

export class SsaChecker {
  private readonly dominators: Dominators;
  /** Marks the registers whose definitions the walk has passed. */
  private readonly defined: Uint8Array;
  /** The reader refuses a second definition, unless the header denies SSA. */
  private readonly mayRedefine: boolean;

  constructor(private readonly fn: MachineFunction) {
    this.dominators = new Dominators(fn);
    this.defined = new Uint8Array(fn.numRegs);
    this.mayRedefine = !fn.isSsa;
  }

  /** Takes the instructions in the order of the layout. */
  visit(instr: Instr, block: Block): void {
    const { ops, numDefs } = instr;
    const { defined, dominators } = this;
    for (let i = ops.length - 1; i >= 0; i--) {
      const op = ops[i];
      if (op.isVReg !== true && op.kind !== "marked") continue;
      const reg = op.isVReg === true ? op : op.value;
      const flags = op.isVReg === true ? 0 : op.flags;
      if (i < numDefs || flags & RegFlag.Def) {
        if (this.mayRedefine && defined[reg.id] === 1)
          throw new PassError(instr, "duplicate-definition", `%${reg.name} is defined twice, in generic code`);
        defined[reg.id] = 1;
      } else if (!(flags & RegFlag.Undef)) {
        const home = reg.def === null ? null : reg.def.block;
        if (home === null) throw new PassError(instr, "undefined-register", `%${reg.name} is used but never defined`);
        const isAvailable = instr.isPhi
          ? dominators.dominates(home, instr.operand(i + 1, "block").value)
          : home === block
            ? defined[reg.id] === 1
            : dominators.dominates(home, block);
        if (!isAvailable)
          throw this.unavailable(instr, reg, home, instr.isPhi ? instr.operand(i + 1, "block").value : block);
      }
    }
  }

  /** If every path that misses the definition runs past an undeclared instruction, that is likely a return. */
  private unavailable(user: Instr, reg: VReg, home: Block, place: Block): PassError {
    const { blocks } = this.fn;
    const reachedFrom = (start: Block, goesOn: (block: Block) => boolean): Set<Block> => {
      const reached = new Set([start]);
      for (const from of reached)
        if (from !== home && goesOn(from)) for (const edge of from.successors) reached.add(edge.block);
      return reached;
    };
    const surely = reachedFrom(blocks[0], (block) => !block.hasUnknownSuccessors);
    const leadsThere = (block: Block): boolean =>
      block.hasUnknownSuccessors && reachedFrom(block, () => true).has(place);
    const end = home === place || surely.has(place) ? undefined : [...surely].find(leadsThere)?.last;
    if (!end) return new PassError(user, "undefined-register", `%${reg.name} is not defined on every path to this use`);
    const message = `the description lacks ${end.desc.name}, so it is taken to fall through to a use of %${reg.name}`;
    const advice = "if it is a return or a tail call, declare it with isTerminator and isBarrier";
    return new PassError(end, "undeclared-terminator", message, [{ message: advice }]);
  }

  /** Unreachable blocks all dominate each other, so a value there could be made of itself. */
  finish(): void {
    const { dominators, fn } = this;
    if (dominators.order.length === fn.blocks.length) return;
    const instrs = instructionsOf(fn.blocks.filter((block) => !dominators.isReachable(block)));
    const unseen = new Set(instrs.filter((instr) => !instr.isPhi));
    const onPath = new Set<Instr>();
    for (const root of unseen) {
      const stack = [root];
      for (let top = stack.at(-1); top; top = stack.at(-1)) {
        if (!unseen.delete(top)) {
          onPath.delete(top);
          stack.pop();
          continue;
        }
        onPath.add(top);
        for (const op of top.ops.slice(top.numDefs)) {
          if (op.kind !== "vreg" || !op.def) continue;
          if (onPath.has(op.def)) throw new PassError(top, "undefined-register", `%${op.name} is made of itself`);
          if (unseen.has(op.def)) stack.push(op.def);
        }
      }
    }
  }
}
