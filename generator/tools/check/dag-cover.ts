/** Whether one pattern takes all that another matches in SelectionDAG too, which tells apart more than generic MIR does. */
import type { TdRecord } from "../../../dsl/index.js";
import type { Rule } from "../../rules/import-rule.js";
import type { MatchNode } from "../../rules/match-tree.js";
import { hasCondition } from "../../rules/priority.js";

function operationOf(record: TdRecord | null): TdRecord | string | null {
  return record?.isA("SDNode") ? record.string("Opcode") : record;
}

function covers(general: MatchNode, special: MatchNode, mayCommute: boolean): boolean {
  const [types, own] = [general.type.candidates, special.type.candidates];
  if (types && !own?.every((type) => types.includes(type))) return false;
  // What is no register has a type only there.
  const hasCast = (cast: TdRecord): boolean => !cast.isA("ValueType") || special.tree.casts.includes(cast);
  if ((!general.isRegister || !types) && !general.tree.casts.every(hasCast)) return false;
  // SelectionDAG cannot look into a fragment's condition.
  const hasFragment = ({ record }: MatchNode["tree"]["fragments"][number]): boolean =>
    !hasCondition(record) || special.tree.fragments.some((other) => other.record === record);
  if (!general.tree.fragments.every(hasFragment)) return false;
  const [a, b] = [general.shape, special.shape];
  if (a.kind === "any" || a.kind === "physical") return true;
  if (a.kind === "constant" && b.kind === "literal") return general.tree.operator?.name === "imm" && special.isRegister;
  if (a.kind !== b.kind || operationOf(general.tree.operator) !== operationOf(special.tree.operator)) return false;
  if (a.kind === "literal" && b.kind === "literal") return a.value === b.value;
  if (a.kind === "key" && b.kind === "key") return a.key === b.key;
  if (a.kind !== "instr" || b.kind !== "instr") return true;
  const at = mayCommute ? a.commutesAt : -1;
  const orders = at < 0 ? [b.operands] : [b.operands, b.operands.toSpliced(at, 2, b.operands[at + 1], b.operands[at])];
  return (
    a.operands.length === b.operands.length &&
    orders.some((order) => a.operands.every((operand, i) => covers(operand, order[i], mayCommute)))
  );
}

export function coversInDag(hider: Rule, rule: Rule): boolean {
  const [general, special] = [hider.root, rule.root];
  // SelectionDAG makes no commuted form that some pattern has as it is written.
  return covers(general, special, false) || (covers(general, special, true) && !covers(special, general, true));
}
