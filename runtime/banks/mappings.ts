/** A description's bank mappings, linked for one subtarget. */
import { compileCondition, compileExpr, type Evaluator } from "../expr/compile.js";
import { MatchState } from "../match/state.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { regOf } from "../mir/operands.js";
import { NO_TYPE, type LLT } from "../mir/types.js";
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

/** The mappings for one opcode and type. */
interface Candidates {
  readonly own: readonly Mapping[];
  readonly fallbacks: readonly Mapping[];
  /** Whether all of `own` always apply. */
  readonly isFixed: boolean;
  /** Set if the default mapping always applies, and puts every operand in this bank. */
  readonly onlyBank: RegisterBank | null;
}

export class Mappings {
  /** Takes every operand where it is. */
  readonly anywhere = new Mapping(null, [null]);
  readonly hasSplits: boolean;
  private readonly byName = new Map<string, Mapping[]>();
  /** Both then by the id of type 0. */
  private readonly byOpcode = new Array<(Candidates | undefined)[] | undefined>(1024).fill(undefined);
  private readonly byIntrinsic = new Map<string, (Candidates | undefined)[]>();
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
    const { own, fallbacks } = this.candidates(instr);
    for (let i = 0; i < own.length; i++) if (this.applies(own[i], instr, fn)) return own[i];
    return this.fallback(fallbacks, instr, fn);
  }

  /** The bank of all operands under the default mapping, where the opcode and the type are enough to tell. */
  onlyBank(instr: Instr): RegisterBank | null {
    return this.candidates(instr).onlyBank;
  }

  all(instr: Instr, fn: MachineFunction): readonly Mapping[] {
    const { own, fallbacks, isFixed } = this.candidates(instr);
    const found = isFixed ? own : own.filter((mapping) => this.applies(mapping, instr, fn));
    if (found.length > 0) return found;
    const fallback = this.fallback(fallbacks, instr, fn);
    return fallback ? [fallback] : found;
  }

  costOf(mapping: Mapping, instr: Instr, fn: MachineFunction): number {
    return mapping.cost ? Number(mapping.cost(this.state.start(fn, instr))) : 0;
  }

  private candidates(instr: Instr): Candidates {
    const type = principalType(instr);
    const intrinsic = instr.has(Property.Variadic) ? instr.intrinsic : null;
    const byType = intrinsic === null ? (this.byOpcode[instr.opcode] ??= []) : this.forIntrinsic(intrinsic);
    while (byType.length <= type.id) byType.push(undefined);
    return (byType[type.id] ??= this.findCandidates(instr, type));
  }

  private forIntrinsic(name: string): (Candidates | undefined)[] {
    let byType = this.byIntrinsic.get(name);
    if (!byType) this.byIntrinsic.set(name, (byType = []));
    return byType;
  }

  private findCandidates(instr: Instr, type: LLT): Candidates {
    const suits = ({ types }: Mapping): boolean => !types || types.some((wanted) => type.matches(wanted));
    const own = [instr.intrinsic ?? "", instr.desc.name].flatMap((name) => this.byName.get(name) ?? []).filter(suits);
    const fallbacks = this.fallbacks.filter(suits);
    const first = instr.has(Property.Generic) && type.size > 0 ? [...own, ...fallbacks].at(0) : undefined;
    const isUniform = first?.when === null && !first.split && new Set(first.placements).size === 1;
    const onlyBank = (isUniform && first.at(0)?.bank) || null;
    return { own, fallbacks, isFixed: own.every(({ when }) => !when), onlyBank };
  }

  private applies({ when }: Mapping, instr: Instr, fn: MachineFunction): boolean {
    return when === null || when(this.state.start(fn, instr));
  }

  private fallback(fallbacks: readonly Mapping[], instr: Instr, fn: MachineFunction): Mapping | null {
    if (!instr.has(Property.Generic)) return this.forTargetInstr(instr);
    for (let i = 0; i < fallbacks.length; i++) if (this.applies(fallbacks[i], instr, fn)) return fallbacks[i];
    return principalType(instr).size > 0 ? null : this.anywhere;
  }

  private forTargetInstr({ opcode, ops, desc }: Instr): Mapping {
    if (opcode === Op.COPY) {
      const physical = ops[0].kind === "phys" ? ops[0] : ops[1];
      const bank = physical.kind === "phys" && this.subtarget.target.registers.classOfPhysical(physical.value)?.bank;
      return bank ? this.fixed[bank.id] : this.anywhere;
    }
    if (!ops.some(regOf)) return this.anywhere;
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
function principalType({ ops }: Instr): LLT {
  for (let i = 0; i < ops.length; i++) {
    const op = ops[i];
    if (op.kind === "vreg") return op.type;
  }
  return NO_TYPE;
}

export function mappingsFor(subtarget: Subtarget): Mappings {
  return new Mappings(subtarget);
}
