/** A refuted instance with all its unknowns filled in, as text. */
import { imm, symbol } from "../../../runtime/mir/index.js";
import type { Instr, Operand, RuleSource, SubtargetOptions } from "../../../runtime/mir/index.js";
import { printInstr } from "../../../runtime/text/instr-printer.js";
import { INPUT, type Situation } from "./situation/situation.js";
import type { Obligation } from "./semantics/world.js";
import type { RuleInstance } from "./subjects/subject.js";
import { evaluator, type Valuation } from "./terms/evaluate.js";
import { variablesOf, type Term } from "./terms/term.js";

export interface Counterexample {
  readonly subtarget: SubtargetOptions;
  /** Lines of MIR. `INPUT` defines an input, and `OUTPUT` reads the results. */
  readonly source: readonly string[];
  readonly replacement: readonly string[];
  /** The registers and symbols, and the undefined bits that the replacement reads. */
  readonly inputs: Readonly<Record<string, string>>;
  /** What the source and the replacement give for the thing that differs. */
  readonly expected?: string;
  readonly actual?: string;
  readonly forms: readonly RuleSource[];
}

interface Refutation extends RuleInstance {
  readonly assignment: Valuation;
  readonly demand: Obligation;
}

/** Without a refutation, the instance is wrong for any inputs. */
export function counterexampleOf(situation: Situation, refutation?: Refutation): Counterexample {
  const assignment = refutation?.assignment ?? new Map<string, bigint>();
  const valueOf = (term: Term): bigint => evaluator([term])(assignment)[0];
  const hex = (term: Term): string => `0x${valueOf(term).toString(16)}`;
  const filledIn = (operand: Operand): Operand => {
    const term = situation.symbolic.get(operand);
    if (!term) return operand;
    const value = BigInt.asIntN(term.width, valueOf(term));
    return operand.kind === "symbol"
      ? symbol(operand.value.kind, operand.value.base, value, operand.value.targetFlags)
      : imm(value);
  };
  const print = (instr: Instr): string =>
    printInstr(Object.assign(Object.create(instr) as Instr, { ops: instr.ops.map(filledIn) }));
  const subtarget = situation.surroundings.questions.setting.options;
  if (!refutation) {
    return {
      subtarget,
      source: situation.fn.blocks[0].instructions().map(print),
      replacement: [],
      inputs: {},
      forms: [],
    };
  }
  const { claim, demand, forms } = refutation;
  const registers = claim.source.filter(({ desc }) => desc.name === INPUT).map((instr) => instr.reg(0));
  const inputs = registers.map((reg) => {
    const { lanes, poison } = situation.inputValue(reg);
    const shown = lanes.map((lane, i) => (valueOf(poison[i]) === 1n ? "poison" : hex(lane))).join(", ");
    return [`%${reg.name}`, reg.type.isVector ? `<${shown}>` : shown] as const;
  });
  const others = variablesOf(demand.holds, demand.unless ?? demand.holds).filter(({ name }) =>
    /^(undefined|ordering|volatile|lane|@|%[a-z]|known|signBits)/.test(name),
  );
  const [expected, actual] = demand.values?.map((term) => demand.describe?.(valueOf(term)) ?? hex(term)) ?? [];
  return {
    subtarget,
    source: claim.source.map(print),
    replacement: claim.replacement.filter(({ desc }) => desc.name !== INPUT).map(print),
    inputs: Object.fromEntries([...inputs, ...others.map((term) => [term.name, hex(term)] as const)]),
    ...(demand.values && demand.values[0] !== demand.values[1] ? { expected, actual } : {}),
    forms,
  };
}
