/** Finds patterns whose instructions could be moved, merged or deleted where the operation that they select cannot. */
import type { Diagnostic } from "../../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../../dsl/index.js";
import type { InstructionRow } from "../../../runtime/mir/index.js";
import type { CompiledDescription } from "../../compile.js";
import { isOn, placedAt, type Signature } from "../../model/index.js";
import type { Rule } from "../../rules/import-rule.js";
import type { MatchNode } from "../../rules/match-tree.js";
import { hasNodeProperty } from "../../rules/node-opcodes.js";
import { isWaived } from "./places.js";

interface Demand {
  readonly does: string;
  readonly field: string;
  /** An instruction with any of these properties meets it. */
  readonly metBy: readonly string[];
}

const CONVERGES: Demand = { does: "is convergent", field: "isConvergent", metBy: ["Convergent"] };
const LOADS: Demand = { does: "reads memory", field: "mayLoad", metBy: ["MayLoad", "HasSideEffects", "Call"] };
const STORES: Demand = { does: "writes memory", field: "mayStore", metBy: ["MayStore", "HasSideEffects", "Call"] };
const ACTS: Demand = {
  does: "has side effects",
  field: "hasSideEffects",
  metBy: ["HasSideEffects", "MayStore", "Call", "Terminator"],
};

/** These only move values, and a rule that builds nothing else has found that the operation does nothing. */
const MOVES = new Set(["COPY", "IMPLICIT_DEF", "REG_SEQUENCE", "INSERT_SUBREG", "SUBREG_TO_REG"]);

function demandsOf({ record }: Signature): Demand[] {
  const when = (...pairs: [boolean, Demand][]): Demand[] => pairs.flatMap(([holds, demand]) => (holds ? [demand] : []));
  if (record.isA("Intrinsic")) {
    const has = (name: string): boolean => record.defs("IntrProperties").some((property) => property.name === name);
    const isUnstated = !has("IntrNoMem") && !has("IntrReadMem") && !has("IntrWriteMem");
    return when(
      [has("IntrConvergent"), CONVERGES],
      [has("IntrReadMem"), LOADS],
      [has("IntrWriteMem"), STORES],
      [has("IntrHasSideEffects") || isUnstated, ACTS],
    );
  }
  const has = (field: string, property: string): boolean =>
    record.isA("SDNode") ? hasNodeProperty(record, property) : isOn(record, field);
  // A strict float operation's side effect is its exception, and a prefetch is a hint.
  const isExcused = isOn(record, "mayRaiseFPException") || record.name === "G_PREFETCH";
  return when(
    [isOn(record, "isConvergent"), CONVERGES],
    [has("mayLoad", "SDNPMayLoad") && !isExcused, LOADS],
    [has("mayStore", "SDNPMayStore") && !isExcused, STORES],
    [has("hasSideEffects", "SDNPSideEffect") && !isExcused, ACTS],
  );
}

type Unmet = readonly [operation: string, demand: Demand];

class PropertyChecker {
  private readonly rows: Map<string, InstructionRow>;
  private readonly demands = new Map<Signature, Demand[]>();
  private readonly byForms = new Map<TdRecord, Unmet[]>();

  constructor(private readonly compiled: CompiledDescription) {
    this.rows = new Map(compiled.tables.machine.instructions.map((row) => [row.name, row]));
  }

  /** What the matched operations demand, and no instruction that the rule builds meets. */
  unmet({ root, steps, hook }: Rule): Unmet[] {
    const isMet = ({ metBy }: Demand): boolean =>
      steps.some(({ opcode }) => this.rows.get(opcode)?.properties?.some((property) => metBy.includes(property)));
    return hook === undefined ? this.collect(root, []).filter(([, demand]) => !isMet(demand)) : [];
  }

  private collect({ shape, tree }: MatchNode, into: Unmet[]): Unmet[] {
    if (shape.kind === "complex") into.push(...this.leftByForms(shape.record));
    if (shape.kind !== "instr") return into;
    let demands = this.demands.get(shape.signature);
    if (!demands) this.demands.set(shape.signature, (demands = demandsOf(shape.signature)));
    for (const demand of demands) into.push([tree.operator?.name ?? shape.signature.opcode, demand]);
    for (const operand of shape.operands) this.collect(operand, into);
    return into;
  }

  private leftByForms(forms: TdRecord): Unmet[] {
    if (!this.byForms.has(forms)) {
      // Forms may refer to themselves.
      this.byForms.set(forms, []);
      const rules = this.compiled.rules.get(`forms:${forms.name}`) ?? [];
      this.byForms.set(
        forms,
        rules.flatMap((rule) => this.unmet(rule)),
      );
    }
    return this.byForms.get(forms) ?? [];
  }
}

export function findLostProperties(compiled: CompiledDescription): Diagnostic[] {
  const checker = new PropertyChecker(compiled);
  const reported = new Set<TdRecord>();
  return (compiled.rules.get("select") ?? []).flatMap((rule) => {
    const [lost] = checker.unmet(rule);
    const built = lost && rule.steps.findLast(({ opcode }) => !MOVES.has(opcode))?.opcode;
    if (!built || reported.has(rule.record) || isWaived(rule.record, "lost-property")) return [];
    reported.add(rule.record);
    const [operation, { does, field }] = lost;
    return placedAt(rule.record, {
      severity: "error",
      code: "lost-property",
      message: `'${operation}' ${does}, but is selected to '${built}', which is not marked ${field}`,
      notes: [{ message: `'${built}' is defined here`, span: compiled.description.records.def(built)?.span }],
    });
  });
}
