/** One instruction of a rule's replacement, linked. */
import type { Builder } from "../mir/builder.js";
import { isMarkedDef, marked, phys, RegFlag, type Operand, type VReg } from "../mir/operands.js";
import type { InstrDesc } from "../target/instr-desc.js";
import type { Subtarget } from "../target/subtarget.js";
import { Argument } from "./arguments.js";
import type { MatchState } from "./state.js";
import { makeRef, ROOT_SLOT, type Step } from "./tables.js";

export class LinkedStep {
  readonly desc: InstrDesc;
  readonly numDefs: number;
  /** If its operands are the root's first so many, in their order, that count; otherwise -1. */
  readonly rootOperands: number;
  /** The implicit operands too. */
  private readonly args: readonly Argument[];
  /** How many operands it has, if they are no more than `args` makes; otherwise 0. */
  private readonly count: number;

  constructor(
    private readonly step: Step,
    subtarget: Subtarget,
  ) {
    this.desc = subtarget.target.desc(step.opcode);
    this.numDefs = step.defs.length;
    const explicit = [...step.defs, ...step.uses];
    const implicit = this.desc.implicit.map((op) =>
      op.kind === "phys" && isMarkedDef(op) && !step.live?.includes(op.value)
        ? phys(op.value, op.flags | RegFlag.Dead)
        : op,
    );
    this.args = [...explicit, ...implicit].map((arg) => new Argument(arg, subtarget));
    this.count = step.rest === undefined && this.desc.row.earlyClobbers === undefined ? this.args.length : 0;
    const isSame = explicit.every((arg, i) => arg[0] === "use" && arg[1] === makeRef(ROOT_SLOT, i));
    this.rootOperands = isSame && this.count === explicit.length ? this.count : -1;
  }

  /** A literal is allocated in line and at its final size. */
  operands(state: MatchState, builder: Builder): Operand[] {
    const { args, count } = this;
    if (count < 2 || count > 4) return this.allOperands(state, builder);
    const first = args[0].make(state, builder);
    const second = args[1].make(state, builder);
    if (count === 2) return [first, second];
    const third = args[2].make(state, builder);
    return count === 3 ? [first, second, third] : [first, second, third, args[3].make(state, builder)];
  }

  private allOperands(state: MatchState, builder: Builder): Operand[] {
    const { args, desc } = this;
    // An array made with a length is of another kind to V8, and every reader of operands would have to tell them apart.
    const ops: Operand[] = [];
    for (let i = 0; i < args.length; i++) ops.push(args[i].make(state, builder));
    const { rest } = this.step;
    if (rest !== undefined)
      ops.splice(ops.length - desc.implicit.length, 0, ...state.root.ops.slice(rest, state.root.numExplicit));
    const { earlyClobbers } = desc.row;
    if (earlyClobbers) for (const i of earlyClobbers) ops[i] = marked(ops[i] as VReg, RegFlag.EarlyClobber);
    return ops;
  }
}
