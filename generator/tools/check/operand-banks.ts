/** The banks in which the mappings can leave an operand that a pattern says nothing about. */
import { conjunctsOf, isSameRef, operandRef, ROOT_SLOT } from "../../../runtime/engine/index.js";
import type { Check, DefCheck, KeyedCheck, OperandRef } from "../../../runtime/engine/index.js";
import { entryOf, type InstructionRow } from "../../../runtime/mir/index.js";
import type { MappingRow } from "../../../runtime/passes/banks/tables.js";
import type { CompiledDescription } from "../../compile.js";

export function keysOf(
  checks: readonly Check[],
  kind: KeyedCheck["kind"],
  ref: OperandRef,
): readonly string[] | undefined {
  for (const check of checks) if (check.kind === kind && isSameRef(check.operand, ref)) return check.keys;
  return undefined;
}

export class OperandBanks {
  private readonly rows: Map<string, InstructionRow>;
  private readonly all: string[];
  /** The shapes that each bank has a class for. */
  private readonly shapes = new Map<string, Set<string>>();
  private readonly answers = new Map<string, string[]>();

  constructor(private readonly compiled: CompiledDescription) {
    const { description, tables } = compiled;
    this.rows = new Map(tables.machine.instructions.map((row) => [row.name, row]));
    this.all = tables.machine.banks.map(({ name }) => name);
    for (const { name, classes } of description.registers.banks) {
      const types = classes.flatMap(({ record }) => record.defs("RegTypes"));
      const shapes = types.flatMap((type) => description.inEveryMode(() => description.valueType(type).shape));
      this.shapes.set(name, new Set(shapes));
    }
  }

  /** For an operand of what matches `checks` with the opcode `root`. */
  of(checks: readonly Check[], root: string, ref: OperandRef): readonly string[] {
    const slot = ref.slot;
    const opcodes = slot === ROOT_SLOT ? [root] : (definitionIn(checks, slot)?.keys ?? []);
    const row = opcodes.length === 1 ? this.rows.get(opcodes[0]) : undefined;
    if (this.all.length < 2 || !row || row.defs < 0 || typeof row.operands[ref.index] !== "number") return this.all;
    const position = row.operands.slice(0, ref.index).filter((operand) => operand !== null).length;
    const shapes = this.shapesOf(checks, root, ref);
    const firstBanks = slot === ROOT_SLOT ? keysOf(checks, "bank", operandRef(slot, 0)) : undefined;
    const key = `${row.name} ${position} ${shapes?.join()} ${firstBanks?.join()}`;
    return entryOf(this.answers, key, () => {
      const holders = this.all.filter((bank) => shapes?.some((shape) => this.shapes.get(bank)?.has(shape)));
      const placed = this.mappingsOf(row.name)
        .filter(({ placements: [first] }) => !first || (firstBanks?.includes(first[0]) ?? true))
        .flatMap(
          ({ placements }) =>
            placements[Math.min(position, placements.length - 1)]?.[0] ?? (holders.length > 0 ? holders : this.all),
        );
      return placed.length > 0 ? [...new Set(placed)] : this.all;
    });
  }

  private mappingsOf(opcode: string): MappingRow[] {
    const { mappings } = this.compiled.tables.banks;
    const own = mappings.filter(({ opcodes }) => opcodes.includes(opcode));
    const isCovered = own.some(({ types, when }) => types.length === 0 && conjunctsOf(when).length === 0);
    return isCovered ? own : [...own, ...mappings.filter(({ opcodes }) => opcodes.length === 0)];
  }

  /** A type is checked once, at the first operand that has it. */
  private shapesOf(checks: readonly Check[], root: string, ref: OperandRef): readonly string[] | undefined {
    const slot = ref.slot;
    const definition = definitionIn(checks, slot);
    const operands = this.rows.get(definition?.keys[0] ?? root)?.operands ?? [];
    const first = operands.indexOf(operands[ref.index]);
    if (first === 0 && definition) return this.shapesOf(checks, root, definition.operand);
    return keysOf(checks, "type", first < 0 ? ref : operandRef(slot, first));
  }
}

function definitionIn(checks: readonly Check[], slot: number): DefCheck | undefined {
  return checks.find((check): check is DefCheck => check.kind === "def" && check.slot === slot);
}
