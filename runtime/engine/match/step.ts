/** One instruction of a rule's replacement, linked. */
import { isMarkedDef, marked, phys, RegFlag } from "../../mir/index.js";
import type { Builder, InstrDesc, Operand, Subtarget, VReg } from "../../mir/index.js";
import { ArgumentList } from "./arguments.js";
import type { MatchState } from "./state.js";
import type { BuildStep } from "./tables.js";

export class LinkedStep {
  readonly desc: InstrDesc;
  readonly numDefs: number;
  /** The implicit operands too. */
  private readonly args: ArgumentList;
  private readonly rest: number | null;
  private readonly earlyClobbers: readonly number[];

  constructor(step: BuildStep, subtarget: Subtarget) {
    this.desc = subtarget.target.desc(step.opcode);
    this.numDefs = step.defs.length;
    const implicit = this.desc.implicit.map((op) =>
      op.kind === "phys" && isMarkedDef(op) && !step.live?.includes(op.value)
        ? phys(op.value, op.flags | RegFlag.Dead)
        : op,
    );
    this.args = new ArgumentList([...step.defs, ...step.uses], subtarget, implicit);
    this.rest = step.rest ?? null;
    this.earlyClobbers = this.desc.row.earlyClobbers ?? [];
  }

  operands(state: MatchState, builder: Builder): Operand[] {
    const { args, rest, earlyClobbers } = this;
    const ops = args.make(state, builder);
    if (rest !== null) ops.splice(args.args.length, 0, ...state.root.ops.slice(rest, state.root.numExplicit));
    for (let i = 0; i < earlyClobbers.length; i++)
      ops[earlyClobbers[i]] = marked(ops[earlyClobbers[i]] as VReg, RegFlag.EarlyClobber);
    return ops;
  }
}
