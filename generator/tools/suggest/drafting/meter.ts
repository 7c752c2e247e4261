/** What code costs, by the real selector: the instructions that it is selected to, apart from copies. */
import type { RecordSet } from "../../../../dsl/index.js";
import { entryOf, type MachineFunction, type Subtarget } from "../../../../runtime/mir/index.js";
import { selectInstructions } from "../../../../runtime/passes/select/instruction-select.js";
import { failureOf } from "../../check/probing/probe.js";
import { INPUT, OUTPUT } from "../../prove/situation/situation.js";
import { priceOf } from "../search/operations.js";
import { functionOf, keyOf, type Tree } from "../tree.js";

/** No pattern selects it. */
export const UNSELECTABLE = 1e9;
/** Patterns build it again and again, which is worse than none. */
const ENDLESS = 2e9;

const FREE = new Set([
  INPUT,
  OUTPUT,
  "COPY",
  "IMPLICIT_DEF",
  "INSERT_SUBREG",
  "SUBREG_TO_REG",
  "REG_SEQUENCE",
  "DBG_VALUE",
  "PHI",
]);

/** It selects the function. */
export function costOfFunction(fn: MachineFunction, records: RecordSet): number {
  const failure = failureOf(() => selectInstructions(fn));
  if (failure) return failure.code === "endless-selection" ? ENDLESS : UNSELECTABLE;
  return fn.blocks
    .flatMap((block) => block.instructions())
    .reduce((sum, { desc }) => sum + (FREE.has(desc.name) ? 0 : priceOf(records.def(desc.name))), 0);
}

export class Meter {
  private readonly costs = new Map<string, number>();

  constructor(
    private readonly subtarget: Subtarget,
    private readonly records: RecordSet,
  ) {}

  costOf(tree: Tree): number {
    return entryOf(this.costs, keyOf(tree), () => costOfFunction(functionOf(tree, this.subtarget), this.records));
  }
}
