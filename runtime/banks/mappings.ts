/** A description's bank mappings, linked for one subtarget. */
import { compileCondition, compileExpr, type Evaluator } from "../expr/compile.js";
import { MatchState } from "../match/state.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { regOf } from "../mir/operands.js";
import type { LLT } from "../mir/types.js";
import { Property } from "../target/instr-desc.js";
import type { RegisterBank } from "../target/registers.js";
import type { Subtarget } from "../target/subtarget.js";
import type { MappingRow, PlacementRow } from "./tables.js";

/** What a copy, a split or a merge costs where the description does not say. */
const DEFAULT_MOVE_COST = 2;

/** Where a value is held. Interned. */
export class Placement {
  readonly moveCosts = new Map<Placement, number>();

  constructor(
    readonly bank: RegisterBank,
    readonly parts: number,
  ) {}

  toString(): string {
    return this.parts === 1 ? this.bank.name : `${this.parts} x ${this.bank.name}`;
  }
}

export function moveCost(from: Placement | null, to: Placement | null): number {
  return !from || !to || from === to ? 0 : (from.moveCosts.get(to) ?? DEFAULT_MOVE_COST);
}

export class Mapping {
  /** How the instruction is to be split, if it is. */
  readonly split: Placement | null;

  constructor(
    /** Null where the operands' classes or physical registers leave no choice. */
    readonly row: MappingRow | null,
    readonly placements: readonly (Placement | null)[],
    readonly types: readonly LLT[] | null = null,
    readonly when: Evaluator<"bool"> | null = null,
    readonly cost: Evaluator<"int"> | null = null,
  ) {
    this.split = placements.find((placement) => placement && placement.parts > 1) ?? null;
  }

  /** The placement of the nth virtual register operand. */
  at(position: number): Placement | null {
    const { placements } = this;
    return placements[position < placements.length ? position : placements.length - 1];
  }
}

export class Mappings {
  /** Takes every operand where it is. */
  readonly anywhere = new Mapping(null, [null]);
  readonly hasSplits: boolean;
  private readonly byName = new Map<string, Mapping[]>();
  private readonly byOpcode = new Array<Mapping[] | undefined>(1024).fill(undefined);
  private readonly fallbacks: Mapping[] = [];
  private readonly placements: Placement[][];
  private readonly fixed: Mapping[];
  private readonly state = new MatchState();

  constructor(private readonly subtarget: Subtarget) {
    const { registers, tables } = subtarget.target;
    this.placements = registers.banks.map(() => []);
    this.fixed = registers.banks.map((bank) => new Mapping(null, [this.placement(bank)]));
    for (const { from, to, cost } of tables.banks.moves)
      this.linkPlacement(from).moveCosts.set(this.linkPlacement(to), cost);
    for (const row of tables.banks.mappings) this.link(row);
    this.hasSplits = [...this.byName.values()].some((list) => list.some((mapping) => mapping.split));
  }

  placement(bank: RegisterBank, parts = 1): Placement {
    return (this.placements[bank.id][parts] ??= new Placement(bank, parts));
  }

  /** The default mapping: the first that applies. */
  first(instr: Instr, fn: MachineFunction): Mapping | null {
    for (const mapping of this.candidates(instr)) if (this.applies(mapping, instr, fn)) return mapping;
    return this.fallback(instr, fn);
  }

  all(instr: Instr, fn: MachineFunction): Mapping[] {
    const found = this.candidates(instr).filter((mapping) => this.applies(mapping, instr, fn));
    const fallback = found.length === 0 && this.fallback(instr, fn);
    return fallback ? [fallback] : found;
  }

  costOf(mapping: Mapping, instr: Instr, fn: MachineFunction): number {
    return mapping.cost ? Number(mapping.cost(this.state.start(fn, instr))) : 0;
  }

  private candidates(instr: Instr): Mapping[] {
    const own = (this.byOpcode[instr.opcode] ??= this.byName.get(instr.desc.name) ?? []);
    const named = instr.has(Property.Variadic) && this.byName.get(instr.intrinsic ?? "");
    return named ? [...named, ...own] : own;
  }

  private applies({ types, when }: Mapping, instr: Instr, fn: MachineFunction): boolean {
    if (types) {
      const type = principalType(instr);
      if (!type || !(types.includes(type) || types.includes(type.shape))) return false;
    }
    return when === null || when(this.state.start(fn, instr));
  }

  private fallback(instr: Instr, fn: MachineFunction): Mapping | null {
    if (!instr.has(Property.Generic)) return this.forTargetInstr(instr);
    for (const mapping of this.fallbacks) if (this.applies(mapping, instr, fn)) return mapping;
    return principalType(instr)?.size ? null : this.anywhere;
  }

  private forTargetInstr({ opcode, ops, desc }: Instr): Mapping {
    if (opcode === Op.COPY) {
      const physical = ops[0].kind === "phys" ? ops[0] : ops[1];
      const bank = physical.kind === "phys" && this.subtarget.target.registers.classOfPhysical(physical.value)?.bank;
      return bank ? this.fixed[bank.id] : this.anywhere;
    }
    const banks = ops.flatMap((op, index) => (regOf(op) ? [desc.classes[index]?.bank] : []));
    return banks.some(Boolean)
      ? new Mapping(
          null,
          banks.map((bank) => (bank ? this.placement(bank) : null)),
        )
      : this.anywhere;
  }

  private link(row: MappingRow): void {
    const { subtarget } = this;
    const when = compileCondition(row.when, subtarget);
    if (when === false) return;
    const mapping = new Mapping(
      row,
      row.placements.map((placement) => placement && this.linkPlacement(placement)),
      row.types.length > 0 ? row.types.map((text) => subtarget.type(text)) : null,
      typeof when === "function" ? when : null,
      compileExpr<"int">(row.cost, subtarget),
    );
    if (row.opcodes.length === 0) this.fallbacks.push(mapping);
    for (const name of row.opcodes) this.byName.set(name, [...(this.byName.get(name) ?? []), mapping]);
  }

  private linkPlacement([bank, parts]: PlacementRow): Placement {
    return this.placement(this.subtarget.target.registers.bank(bank), parts);
  }
}

/** The type of the first virtual register operand, which for a generic opcode is type 0. */
function principalType({ ops }: Instr): LLT | undefined {
  for (const op of ops) if (op.kind === "vreg") return op.type;
  return undefined;
}

export function mappingsFor(subtarget: Subtarget): Mappings {
  return new Mappings(subtarget);
}
