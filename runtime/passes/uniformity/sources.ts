/** The description's sources of divergence, linked for one subtarget. */
import { compileCondition, DecisionTable, MatchState, type Evaluator } from "../../engine/index.js";
import type { Instr, MachineFunction, RegisterBank, Subtarget } from "../../mir/index.js";
import type { UniformityRow } from "./tables.js";

interface LinkedRule {
  readonly row: UniformityRow;
  readonly when: Evaluator<"bool"> | boolean;
}

export class Sources {
  private readonly decisions = new DecisionTable<readonly LinkedRule[]>();
  private readonly state = new MatchState();
  readonly shared: readonly RegisterBank[];
  readonly perLane: readonly RegisterBank[];

  constructor(private readonly subtarget: Subtarget) {
    const { registers, tables } = subtarget.target;
    this.shared = tables.uniformity.sharedBanks.map((name) => registers.bank(name));
    this.perLane = tables.uniformity.perLaneBanks.map((name) => registers.bank(name));
  }

  /** Whether the results are divergent, if a rule says. */
  verdict(instr: Instr, fn: MachineFunction): boolean | undefined {
    const rules = (this.decisions.forOperation(instr).entry ??= this.rulesFor(instr));
    for (let i = 0; i < rules.length; i++) {
      const { row, when } = rules[i];
      if (when === true || (when && when(this.state.start(fn, instr)))) return row.isDivergent;
    }
    return undefined;
  }

  /** An intrinsic that has rules of its own does not get those of its opcode. */
  private rulesFor({ name, desc }: Instr): LinkedRule[] {
    const { rules } = this.subtarget.target.tables.uniformity;
    const listed = rules.some(({ opcodes }) => opcodes.includes(name)) ? name : desc.name;
    return rules
      .filter(({ opcodes }) => opcodes.includes(listed))
      .map((row) => ({ row, when: compileCondition(row.when, this.subtarget) }));
  }
}
