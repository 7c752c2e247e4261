/** One instruction of a rule's replacement, linked. */
import type { Builder } from "../../mir/builder.js";
import { isMarkedDef, marked, phys, RegFlag, type Operand, type VReg } from "../../mir/operands.js";
import type { InstrDesc } from "../../mir/target/instr-desc.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import { Argument } from "./arguments.js";
import type { MatchState } from "./state.js";
import type { BuildStep } from "./tables.js";

export class LinkedStep {
  next: LinkedStep | null = null;
  readonly desc: InstrDesc;
  readonly numDefs: number;
  /** The implicit operands too. */
  private readonly args: Argument | null;
  /** Whether its operands are just what `args` makes. */
  private readonly isComplete: boolean;

  constructor(
    private readonly step: BuildStep,
    subtarget: Subtarget,
  ) {
    this.desc = subtarget.target.desc(step.opcode);
    this.numDefs = step.defs.length;

    const implicit = this.desc.implicit.map((op) =>
      op.kind === "phys" && isMarkedDef(op) && !step.live?.includes(op.value)
        ? phys(op.value, op.flags | RegFlag.Dead)
        : op,
    );
    const args = [...step.defs, ...step.uses, ...implicit.map((operand) => ({ kind: "fixed", operand }) as const)];
    this.args = Argument.chain(args.map((arg) => new Argument(arg, subtarget)));
    this.isComplete = step.rest === undefined && this.desc.row.earlyClobbers === undefined;
  }

  operands(state: MatchState, builder: Builder): Operand[] {
    const ops = Argument.makeAll(this.args, state, builder);
    return this.isComplete ? ops : this.complete(ops, state);
  }

  private complete(ops: Operand[], state: MatchState): Operand[] {
    const { desc } = this;
    const { rest } = this.step;
    if (rest !== undefined)
      ops.splice(ops.length - desc.implicit.length, 0, ...state.root.ops.slice(rest, state.root.numExplicit));
    const { earlyClobbers } = desc.row;
    if (earlyClobbers) for (const i of earlyClobbers) ops[i] = marked(ops[i] as VReg, RegFlag.EarlyClobber);
    return ops;
  }
}
