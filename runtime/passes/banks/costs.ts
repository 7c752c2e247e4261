/** What a mapping costs as seen from one instruction, for the greedy choice and for explanations. */
import { regOf, type Instr, type MachineFunction, type VReg } from "../../mir/index.js";
import { moveCost, type Mapping, type Mappings, type Placement } from "./mappings.js";

/** The virtual registers of an instruction, in the order in which a mapping places them. */
function placedRegisters({ ops }: Instr): VReg[] {
  return ops.map(regOf).filter((reg) => reg !== null);
}

export class LocalCosts {
  constructor(
    private readonly fn: MachineFunction,
    private readonly mappings: Mappings,
    /** Where a value is held; null if that is not decided yet. */
    private readonly placementOf: (reg: VReg) => Placement | null,
  ) {}

  /** `extra` is added to a mapping's own cost and that of its repairs. Among equals the first wins. */
  cheapest(instr: Instr, candidates: readonly Mapping[], extra: (mapping: Mapping) => number): Mapping | null {
    if (candidates.length <= 1) return candidates[0] ?? null;
    const costs = candidates.map(
      (mapping) => this.mappings.costOf(mapping, instr, this.fn) + this.repairs(instr, mapping) + extra(mapping),
    );
    return candidates[costs.indexOf(Math.min(...costs))];
  }

  /** `chosen` holds the mappings of the users, where those are known in advance. */
  describe(instr: Instr, taken: Mapping, chosen: ReadonlyMap<Instr, Mapping> | null): string {
    const rows = this.mappings.all(instr, this.fn).map((mapping) => {
      const banks = mapping.placements.map((placement) => placement ?? "any").join(", ");
      const place = `${mapping.row?.source.file}:${mapping.row?.source.line}`;
      const own = this.mappings.costOf(mapping, instr, this.fn);
      const onward = chosen ? ` + ${this.deliveries(instr, mapping, chosen)} to move its result` : "";
      const costs = `${own} + ${this.repairs(instr, mapping)} to move its operands${onward}`;
      return `${mapping === taken ? "chosen" : "other"} [${banks}] at ${place} costs ${costs}`;
    });
    return rows.join("; ");
  }

  private repairs(instr: Instr, mapping: Mapping): number {
    let cost = 0;
    let position = 0;
    for (let index = 0; index < instr.ops.length; index++) {
      const reg = regOf(instr.ops[index]);
      if (reg === null) continue;
      const held = this.placementOf(reg);
      const wanted = mapping.at(position++);
      if (index >= instr.numDefs) cost += moveCost(held, wanted);
      else if (reg.bank) cost += moveCost(wanted, held);
    }
    return cost;
  }

  private deliveries(instr: Instr, mapping: Mapping, chosen: ReadonlyMap<Instr, Mapping>): number {
    let cost = 0;
    placedRegisters(instr).forEach((result, position) => {
      for (const user of result.def === instr ? result.users() : []) {
        const theirs = chosen.get(user) ?? this.mappings.first(user, this.fn);
        placedRegisters(user).forEach((reg, at) => {
          if (reg === result) cost += moveCost(mapping.at(position), theirs?.at(at) ?? null);
        });
      }
    });
    return cost;
  }
}
