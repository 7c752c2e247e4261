/** The description's sources of divergence, linked for one subtarget. */
import { compileCondition, type Evaluator } from "../../engine/expr/compile.js";
import { MatchState } from "../../engine/match/state.js";
import type { MachineFunction } from "../../mir/function.js";
import type { Instr } from "../../mir/instr.js";
import { Property } from "../../mir/target/instr-desc.js";
import type { RegisterBank } from "../../mir/target/registers.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import type { UniformityRow } from "./tables.js";

interface LinkedRule {
  readonly row: UniformityRow;
  readonly when: Evaluator<"bool"> | boolean;
}

const NO_RULES: readonly LinkedRule[] = [];

export class Sources {
  private readonly byName = new Map<string, readonly LinkedRule[]>();
  private readonly byOpcode: (readonly LinkedRule[] | null)[] = [];
  private readonly state = new MatchState();
  readonly shared: readonly RegisterBank[];
  readonly perLane: readonly RegisterBank[];

  constructor(subtarget: Subtarget) {
    const { registers, tables } = subtarget.target;
    this.shared = tables.uniformity.sharedBanks.map((name) => registers.bank(name));
    this.perLane = tables.uniformity.perLaneBanks.map((name) => registers.bank(name));
    for (const row of tables.uniformity.rules) {
      const when = compileCondition(row.when, subtarget);
      for (const name of row.opcodes) this.byName.set(name, [...(this.byName.get(name) ?? []), { row, when }]);
    }
  }

  /** Whether the results are divergent, if a rule says. */
  verdict(instr: Instr, fn: MachineFunction): boolean | undefined {
    const { byOpcode, byName } = this;
    while (byOpcode.length <= instr.opcode) byOpcode.push(null);
    const own = (byOpcode[instr.opcode] ??= byName.get(instr.desc.name) ?? NO_RULES);
    const intrinsic = instr.has(Property.Variadic) ? instr.intrinsic : null;
    const rules = intrinsic === null ? own : (byName.get(intrinsic) ?? own);
    for (let i = 0; i < rules.length; i++) {
      const { row, when } = rules[i];
      if (when === true || (when && when(this.state.start(fn, instr)))) return row.isDivergent;
    }
    return undefined;
  }
}

export function sourcesFor(subtarget: Subtarget): Sources {
  return new Sources(subtarget);
}
