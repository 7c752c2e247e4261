/**
 * Gives every register a bank, in one walk with definitions before users. An instruction whose mapping splits it is
 * rewritten on the spot, and its pieces are mapped in their turn. A merge is mapped only once something needs its
 * result whole, so a value that is made and used in parts is never put together.
 */
import { Loops } from "../cfg/loops.js";
import { reversePostOrder, type Block } from "../mir/block.js";
import { Builder } from "../mir/builder.js";
import { PassError } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { regOf, type VReg } from "../mir/operands.js";
import type { PassOptions } from "../pipeline/pass.js";
import { Property } from "../target/instr-desc.js";
import type { RegisterBank } from "../target/registers.js";
import { chooseGlobally } from "./global.js";
import { mappingsFor, moveCost, type Mapping, type Mappings, type Placement } from "./mappings.js";
import { Repairs } from "./repairs.js";
import { foldUnmerge, isMerge, splitInstr } from "./splitting.js";

/** Outweighs any real cost, so that the pieces of a split instruction stay in the bank that was chosen for them. */
const WRONG_BANK_COST = 1e6;

export function selectBanks(fn: MachineFunction, options: PassOptions): void {
  const mode = options.bankMode ?? (fn.subtarget.optLevel === 0 ? "fast" : fn.target.tables.banks.mode);
  new BankSelector(fn, mode).run();
}

class BankSelector {
  private readonly mappings: Mappings;
  private readonly builder: Builder;
  private readonly repairs: Repairs;
  private chosen: Map<Instr, Mapping> | null = null;
  /** The instructions that splitting has made and that are not yet mapped, with the bank meant for them. */
  private readonly pieces = new Map<Instr, RegisterBank>();
  private readonly phis: [Instr, Mapping][] = [];
  private readonly merges: Instr[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly mode: "fast" | "greedy" | "global",
  ) {
    this.mappings = fn.subtarget.state(mappingsFor);
    this.builder = new Builder(fn);
    const loops = mode === "global" ? new Loops(fn) : null;
    this.repairs = new Repairs(this.builder, loops);
    if (loops) {
      removePlainCopies(fn);
      this.chosen = chooseGlobally(fn, this.mappings, loops);
    }
  }

  run(): void {
    for (const block of reversePostOrder(this.fn.blocks)) this.walk(block);
    this.repairs.isInOrder = false;
    // Splitting a phi puts pieces in blocks that the walk has left.
    for (const [piece] of this.pieces) if (piece.block && !isMerge(piece)) this.visit(piece);
    for (const [phi, mapping] of this.phis) this.assignUses(phi, mapping);
    for (const merge of this.merges.reverse()) {
      if (merge.block && merge.isDead) this.fn.erase(merge);
      else if (merge.block && !merge.reg(0).bank) this.map(merge, null);
    }
  }

  private walk(block: Block): void {
    for (let instr = block.first; instr;) {
      const { prev } = instr;
      if (this.visit(instr)) instr = instr.next;
      else instr = prev ? prev.next : block.first;
    }
  }

  /** False if the instruction has been replaced. */
  private visit(instr: Instr): boolean {
    if (instr.has(Property.Debug)) return true;
    if (!this.mappings.hasSplits) return this.map(instr, null);
    if (instr.opcode === Op.G_UNMERGE_VALUES && foldUnmerge(instr, this.builder)) return false;
    if (!isMerge(instr) || instr.reg(0).bank) return this.map(instr, null);
    this.merges.push(instr);
    return true;
  }

  /** `wanted` is where a user needs the result, if that is why the instruction is being mapped. */
  private map(instr: Instr, wanted: Placement | null): boolean {
    const mapping = this.choose(instr, wanted);
    if (mapping.split) {
      const { bank } = mapping.split;
      this.pieces.delete(instr);
      splitInstr(instr, mapping, this.builder, (piece) => this.pieces.set(piece, bank));
      return false;
    }
    if (this.pieces.size > 0) this.pieces.delete(instr);
    if (instr.isPhi) this.phis.push([instr, mapping]);
    else this.assignUses(instr, mapping);
    this.assignResults(instr, mapping);
    return true;
  }

  private choose(instr: Instr, wanted: Placement | null): Mapping {
    const { fn, mappings } = this;
    const home = this.pieces.size > 0 ? this.pieces.get(instr) : undefined;
    const mustStayWhole = mappings.hasSplits && (isMerge(instr) || instr.opcode === Op.G_UNMERGE_VALUES);
    let mapping = this.chosen?.get(instr) ?? null;
    if (home || this.mode === "greedy" || (mustStayWhole && (!mapping || mapping.split))) {
      const candidates = mappings.all(instr, fn).filter((candidate) => !mustStayWhole || !candidate.split);
      const costs = candidates.map((candidate) => this.localCost(instr, candidate, home, wanted));
      mapping = candidates[costs.indexOf(Math.min(...costs))] ?? null;
    } else {
      mapping ??= mappings.first(instr, fn);
    }
    if (!mapping)
      throw new PassError(instr, "cannot-map", `cannot map ${instr.desc.name} to banks: no mapping applies`);
    if (fn.observer && mapping.row) {
      fn.observer.ruleFired({
        kind: "mapping",
        source: mapping.row.source,
        instr,
        detail: this.describe(instr, mapping),
      });
    }
    return mapping;
  }

  private localCost(instr: Instr, mapping: Mapping, home: RegisterBank | undefined, wanted: Placement | null): number {
    let cost = this.mappings.costOf(mapping, instr, this.fn) + moveCost(mapping.at(0), wanted);
    if (home && !isMerge(instr) && mapping.at(0) && mapping.at(0)?.bank !== home) cost += WRONG_BANK_COST;
    let position = 0;
    instr.ops.forEach((op, index) => {
      const reg = regOf(op);
      if (!reg) return;
      const placement = mapping.at(position++);
      if (index >= instr.numDefs) cost += moveCost(this.placementOf(reg), placement);
      else if (reg.bank) cost += moveCost(placement, this.mappings.placement(reg.bank));
    });
    return cost;
  }

  /** Null if it is not decided yet. */
  private placementOf(reg: VReg): Placement | null {
    if (reg.bank) return this.mappings.placement(reg.bank);
    const bank = reg.def && isMerge(reg.def) ? reg.def.reg(1).bank : null;
    return bank && reg.def && this.mappings.placement(bank, reg.def.ops.length - 1);
  }

  private describe(instr: Instr, chosen: Mapping): string {
    const rows = this.mappings.all(instr, this.fn).map((mapping) => {
      const own = this.mappings.costOf(mapping, instr, this.fn);
      const moves = this.localCost(instr, mapping, undefined, null) - own;
      const banks = mapping.placements.map((placement) => placement ?? "any").join(", ");
      const place = `${mapping.row?.source.file}:${mapping.row?.source.line}`;
      return `${mapping === chosen ? "chosen" : "other"} [${banks}] at ${place} costs ${own} + ${moves} to move its operands`;
    });
    return `${this.mode}: ${rows.join("; ")}`;
  }

  private assignUses(instr: Instr, mapping: Mapping): void {
    const { ops, numDefs } = instr;
    let position = 0;
    for (let i = 0; i < ops.length; i++) {
      const op = ops[i];
      if (op.kind !== "vreg" && op.kind !== "marked") continue;
      const placement = mapping.at(position++);
      if (i < numDefs) continue;
      const reg = op.kind === "vreg" ? op : op.value;
      if (!reg.bank && reg.def && isMerge(reg.def)) this.mapWhole(reg.def, placement);
      // Tokens and registers that have only a class are left alone.
      if (!placement || reg.bank === placement.bank || reg.type.size === 0) continue;
      if (reg.bank) this.repairs.repairUse(instr, i, placement.bank);
      else if (!reg.def) reg.bank = placement.bank;
      else if (!reg.regClass) throw new PassError(instr, "cannot-map", `%${reg.name} has been given no bank`);
    }
  }

  private mapWhole(merge: Instr, wanted: Placement | null): void {
    const { isInOrder } = this.repairs;
    this.repairs.isInOrder = false;
    this.map(merge, wanted);
    this.repairs.isInOrder = isInOrder;
  }

  private assignResults(instr: Instr, mapping: Mapping): void {
    let position = 0;
    for (let i = 0; i < instr.numDefs; i++) {
      const reg = regOf(instr.ops[i]);
      if (!reg) continue;
      const placement = mapping.at(position++);
      if (reg.type.size === 0) continue;
      if (!reg.bank) reg.bank = placement ? placement.bank : inheritedBank(instr, reg);
      else if (placement && placement.bank !== reg.bank && mapping.row)
        this.repairs.repairResult(instr, i, placement.bank);
    }
  }
}

function inheritedBank(instr: Instr, result: VReg): RegisterBank | null {
  for (let i = instr.numDefs; i < instr.ops.length; i++) {
    const bank = regOf(instr.ops[i])?.bank;
    if (bank) return bank;
  }
  if (result.regClass) return null;
  throw new PassError(
    instr,
    "cannot-map",
    `cannot map ${instr.desc.name} to banks: nothing gives %${result.name} a bank`,
  );
}

/** A copy would hide from the cost model that its two sides want the same bank. */
function removePlainCopies(fn: MachineFunction): void {
  for (const block of fn.blocks) {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.opcode !== Op.COPY || instr.ops.length !== 2) continue;
      const [to, from] = instr.ops;
      if (to.kind !== "vreg" || from.kind !== "vreg" || to.bank || to.regClass || to.type !== from.type) continue;
      fn.replaceAllUses(to, from);
      fn.erase(instr);
    }
  }
}
