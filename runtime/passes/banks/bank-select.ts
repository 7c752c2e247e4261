/**
 * Gives every register a bank, in one walk with definitions before users. An instruction whose mapping splits it is
 * rewritten on the spot, and only its pieces are mapped again. A merge, or a constant in parts, is mapped only once
 * something needs its result whole, and is erased if nothing does.
 */
import { Loops } from "../../analysis/cfg/loops.js";
import { eraseDead } from "../legalize/dead-code.js";
import { isLegal } from "../legalize/legality.js";
import { Builder, Op, PassError, Property, regOf, reversePostOrder } from "../../mir/index.js";
import type { Block, Instr, MachineFunction, RegisterBank, VReg } from "../../mir/index.js";
import type { PassOptions } from "../../pipeline/pass.js";
import { LocalCosts } from "./costs.js";
import { chooseGlobally } from "./global.js";
import { Mappings, moveCost, type Mapping, type Placement } from "./mappings.js";
import { Repairs } from "./repairs.js";
import { hasReadableParts, isMerge, Splitter } from "./splitting.js";

/** Outweighs any real cost, so that the parts of a value stay in the bank that was chosen for them. */
const WRONG_BANK_COST = 1e6;

/** What a split was to make: registers of this size in this bank. */
interface Parts {
  readonly bank: RegisterBank;
  readonly size: number;
}

export function selectBanks(fn: MachineFunction, options: PassOptions): void {
  const mode = options.bankMode ?? (fn.subtarget.optLevel === 0 ? "fast" : fn.target.tables.banks.mode);
  new BankSelector(fn, mode, options.verify).run();
}

class BankSelector {
  private readonly order: readonly Block[];
  private readonly mappings: Mappings;
  private readonly repairs: Repairs;
  private readonly costs: LocalCosts;
  /** Null if the subtarget has no mapping that splits. */
  private readonly splitter: Splitter | null;
  private readonly chosen: Map<Instr, Mapping> | null = null;
  private readonly phis: [Instr, Mapping][] = [];
  /** What is not mapped until its result is needed whole, and where its parts are. */
  private readonly waiting = new Map<Instr, Placement | null>();
  /** What splits have built, which the walk passes over. */
  private readonly pieces = new Set<Instr>();
  /** The operands of split phis, which are read when all definitions have been mapped. */
  private readonly incoming: [Instr, Parts][] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly mode: "fast" | "greedy" | "global",
    private readonly verifies: boolean,
  ) {
    const mappings = (this.mappings = fn.subtarget.instance(Mappings));
    // Most functions need no move, and so no loops.
    let known: Loops | undefined;
    const loops = mode === "global" ? (): Loops => (known ??= new Loops(fn)) : null;
    this.repairs = new Repairs(new Builder(fn), loops);
    this.splitter = mappings.hasSplits ? new Splitter(fn) : null;
    this.costs = new LocalCosts(fn, mappings, ({ bank, def }) =>
      bank ? mappings.placement(bank) : (def && this.waiting.get(def)) || null,
    );
    this.order = reversePostOrder(fn.blocks);
    if (loops) this.chosen = chooseGlobally(fn, this.order, mappings, loops);
  }

  run(): void {
    const { splitter } = this;
    for (const block of this.order) {
      for (let instr = block.first, next: Instr | null; instr !== null; instr = next) {
        next = instr.next;
        if (instr.desc.properties & Property.Debug) continue;
        if (!splitter) this.assign(instr, this.choose(instr));
        else if (!this.pieces.has(instr)) this.visit(instr, splitter);
      }
    }
    this.repairs.isInOrder = false;
    if (splitter) for (const [read, parts] of this.incoming) this.mapPieces(splitter.readParts(read), parts, splitter);
    for (const [phi, mapping] of this.phis) this.assignUses(phi, mapping);
    for (const instr of [...this.waiting.keys()].reverse()) {
      if (instr.isDead) eraseDead(this.fn, instr);
      else if (this.waiting.has(instr)) this.mapWhole(instr, null);
    }
  }

  private visit(instr: Instr, splitter: Splitter): void {
    const mapping = this.choose(instr);
    const { split } = mapping;
    if (instr.opcode === Op.G_UNMERGE_VALUES) {
      const parts = split && { bank: split.bank, size: instr.reg(0).type.size };
      if (readsListedParts(instr)) this.mapPieces(splitter.readParts(instr), parts, splitter);
      else if (split) this.mapWhole(instr, null);
      else this.assign(instr, mapping);
    } else if (!split) {
      this.assign(instr, mapping);
    } else if (hasReadableParts(instr)) {
      this.wait(instr, split);
    } else {
      const parts = { bank: split.bank, size: instr.typeAt(0).size / split.parts };
      this.mapPieces(splitter.split(instr, split.parts), parts, splitter);
    }
  }

  private wait(instr: Instr, parts: Placement | null): void {
    const result = instr.reg(0);
    if (result.bank) this.mapWhole(instr, null);
    else this.waiting.set(instr, parts);
  }

  private mapPieces(pieces: readonly Instr[], parts: Parts | null, splitter: Splitter): void {
    for (const piece of pieces) {
      if (!piece.block) continue;
      this.pieces.add(piece);
      if (parts && piece.opcode === Op.G_EXTRACT) {
        this.incoming.push([piece, parts]);
      } else if (isMerge(piece)) {
        this.wait(piece, parts && this.mappings.placement(parts.bank, piece.ops.length - 1));
      } else if (piece.opcode === Op.G_UNMERGE_VALUES && readsListedParts(piece)) {
        this.mapPieces(splitter.readParts(piece), parts, splitter);
      } else {
        const isPart = piece.ops.length > 0 && regOf(piece.ops[0])?.type.size === parts?.size;
        this.mapWhole(piece, null, isPart ? parts?.bank : undefined);
      }
    }
  }

  /** `wanted` is where a user needs the result, if that is why the instruction is being mapped. */
  private mapWhole(instr: Instr, wanted: Placement | null, home?: RegisterBank): void {
    const { fn, repairs } = this;
    this.waiting.delete(instr);
    if (this.verifies && this.pieces.has(instr) && instr.has(Property.Generic) && !isLegal(instr, fn)) {
      throw new PassError(instr, "illegal-split", `a split mapping has made a ${instr.desc.name} that is not legal`);
    }
    const all = this.mappings.all(instr, fn);
    const mapping = all.length === 1 && all[0].split === null ? all[0] : this.cheapestWhole(instr, all, wanted, home);
    // The instruction may lie behind the walk.
    const { isInOrder } = repairs;
    repairs.isInOrder = false;
    this.assign(instr, this.taken(instr, mapping));
    repairs.isInOrder = isInOrder;
  }

  private cheapestWhole(
    instr: Instr,
    all: readonly Mapping[],
    wanted: Placement | null,
    home?: RegisterBank,
  ): Mapping | null {
    const candidates = all.filter(({ split }) => !split);
    return this.costs.cheapest(instr, candidates, (candidate) => {
      const result = candidate.at(0);
      return moveCost(result, wanted) + (home && result && result.bank !== home ? WRONG_BANK_COST : 0);
    });
  }

  private choose(instr: Instr): Mapping {
    const { fn, mappings } = this;
    const chosen = this.chosen !== null && this.chosen.size > 0 ? this.chosen.get(instr) : undefined;
    if (this.mode !== "greedy") return this.taken(instr, chosen ?? mappings.first(instr, fn));
    const cheapest = this.costs.cheapest(instr, mappings.all(instr, fn), () => 0);
    return this.taken(instr, cheapest);
  }

  private taken(instr: Instr, mapping: Mapping | null): Mapping {
    if (!mapping) throw new PassError(instr, "cannot-map", `cannot map ${instr.name} to banks: no mapping applies`);
    const { observer } = this.fn;
    if (observer && mapping.row) {
      const detail = `${this.mode}: ${this.costs.describe(instr, mapping, this.chosen)}`;
      observer.ruleFired({ kind: "mapping", source: mapping.row.source, instr, detail });
    }
    return mapping;
  }

  private assign(instr: Instr, mapping: Mapping): void {
    if (instr.isPhi) this.phis.push([instr, mapping]);
    else this.assignUses(instr, mapping);
    this.assignResults(instr, mapping);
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
      if (!reg.bank && reg.def && this.waiting.has(reg.def)) this.mapWhole(reg.def, placement);
      // Tokens and registers that have only a class are left alone.
      if (!placement || reg.bank === placement.bank || reg.type.size === 0) continue;
      if (reg.bank) this.repairs.repairUse(instr, i, placement.bank);
      else if (!reg.def) reg.bank = placement.bank;
      else if (!reg.regClass) throw new PassError(instr, "cannot-map", `%${reg.name} has been given no bank`);
    }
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

function readsListedParts(unmerge: Instr): boolean {
  const { def } = unmerge.reg(unmerge.numDefs);
  return def !== null && hasReadableParts(def);
}

function inheritedBank(instr: Instr, result: VReg): RegisterBank | null {
  for (let i = instr.numDefs; i < instr.ops.length; i++) {
    const bank = regOf(instr.ops[i])?.bank;
    if (bank) return bank;
  }
  if (result.regClass) return null;
  const source = instr.opcode === Op.COPY ? instr.ops[1] : undefined;
  const reason =
    source?.kind === "phys"
      ? `the description has no register $${source.value} in any bank`
      : `nothing gives %${result.name} a bank`;
  throw new PassError(instr, "cannot-map", `cannot map ${instr.name} to banks: ${reason}`);
}
