/**
 * Chooses all of a function's mappings at once. The cost of a choice is the sum of the mappings' costs and of a move for
 * each use that wants a value where it is not, each weighted by how often it runs. Where the default mappings are the
 * cheapest and need no move, nothing can do better. So the graph has only what is connected to a place where they are not.
 */
import type { Loops } from "../../analysis/cfg/loops.js";
import { Op, Property, regOf, type Block, type Instr, type MachineFunction, type VReg } from "../../mir/index.js";
import { Labelling } from "./labelling.js";
import { moveCost, type Mapping, type Mappings, type Placement } from "./mappings.js";

/** A loop is taken to run this many times. */
const TRIPS = 8;
const MAX_WEIGHTED_DEPTH = 8;

function frequency(block: Block, loops: Loops): number {
  return TRIPS ** Math.min(loops.depthOf(block), MAX_WEIGHTED_DEPTH);
}

interface Choices {
  readonly instr: Instr;
  readonly mappings: readonly Mapping[];
  /** -1 while it keeps its first mapping. */
  node: number;
}

/** The instructions at which the default mappings cost more than they might. Most functions have none. */
function findDoubts(fn: MachineFunction, order: readonly Block[], mappings: Mappings): Instr[] {
  const doubts: Instr[] = [];
  // By register id: where the default mappings put it.
  const held = new Array<Placement | null>(fn.numRegs).fill(null);
  const examine = (instr: Instr, first: Mapping): void => {
    const { ops, numDefs } = instr;
    for (let index = 0, position = 0; index < ops.length; index++) {
      const reg = regOf(ops[index]);
      if (reg === null) continue;
      const wanted = first.at(position++);
      if (index < numDefs) held[reg.id] = reg.bank === null ? wanted : mappings.placement(reg.bank);
      if (held[reg.id] !== wanted && held[reg.id] !== null && wanted !== null) doubts.push(instr, reg.def ?? instr);
    }
  };
  const phis: [Instr, Mapping][] = [];
  for (let i = 0; i < order.length; i++) {
    for (let instr = order[i].first; instr !== null; instr = instr.next) {
      if (instr.has(Property.Debug) || (instr.opcode === Op.COPY && removePlainCopy(fn, instr))) continue;
      const all = mappings.all(instr, fn);
      if (all.length === 0) continue;
      examine(instr, all[0]);
      if (instr.isPhi) phis.push([instr, all[0]]);
      const cost = all.length > 1 ? mappings.costOf(all[0], instr, fn) : 0;
      for (let other = 1; other < all.length; other++)
        if (mappings.costOf(all[other], instr, fn) < cost) doubts.push(instr);
    }
  }
  // What comes round a loop is known only now.
  for (let i = 0; i < phis.length; i++) examine(phis[i][0], phis[i][1]);
  return doubts;
}

/** A copy would hide from the cost model that its two sides want the same bank. */
function removePlainCopy(fn: MachineFunction, copy: Instr): boolean {
  const { ops } = copy;
  const to = ops[0];
  const from = ops[1];
  if (ops.length !== 2 || to.isVReg !== true || from.isVReg !== true) return false;
  if (to.bank || to.regClass || to.type !== from.type) return false;
  fn.replaceAllUses(to, from);
  fn.erase(copy);
  return true;
}

class Problem {
  private readonly labelling = new Labelling();
  /** The graph's nodes, and their neighbours that have no choice. */
  private readonly reached = new Map<Instr, Choices>();
  /** By node. */
  private readonly open: Choices[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly mappings: Mappings,
    private readonly loops: () => Loops,
  ) {}

  solve(doubts: readonly Instr[]): Map<Instr, Mapping> {
    const { open, reached } = this;
    for (const instr of doubts) this.reach(instr);
    for (let node = 0; node < open.length; node++) this.reachNeighbours(open[node].instr);
    for (const choices of reached.values()) if (choices.mappings.length > 0) this.chargeOperands(choices);
    const labels = this.labelling.solve();
    return new Map(open.map(({ instr, mappings }, node) => [instr, mappings[labels[node]]]));
  }

  private reach(instr: Instr): void {
    if (this.reached.has(instr) || instr.has(Property.Debug)) return;
    const mappings = this.mappings.all(instr, this.fn);
    const choices = { instr, mappings, node: -1 };
    this.reached.set(instr, choices);
    if (mappings.length <= 1) return;
    const weight = frequency(instr.block as Block, this.loops());
    choices.node = this.labelling.addNode(mappings.map((it) => weight * this.mappings.costOf(it, instr, this.fn)));
    this.open.push(choices);
  }

  private reachNeighbours({ ops, numDefs }: Instr): void {
    for (let index = 0; index < ops.length; index++) {
      const reg = regOf(ops[index]);
      if (reg !== null && index < numDefs) for (const user of reg.users()) this.reach(user);
      else if (reg?.def) this.reach(reg.def);
    }
  }

  private chargeOperands(user: Choices): void {
    const { instr, node } = user;
    for (let index = 0, position = 0; index < instr.ops.length; index++) {
      const reg = regOf(instr.ops[index]);
      if (reg === null) continue;
      const def = reg.def === null ? undefined : this.reached.get(reg.def);
      if (index < instr.numDefs) {
        if (reg.bank !== null && node >= 0) this.chargeResult(user, position, this.mappings.placement(reg.bank));
      } else if (def !== undefined && def.mappings.length > 0 && (def.node >= 0 || node >= 0)) {
        const block = instr.isPhi ? instr.operand(index + 1, "block").value : (instr.block as Block);
        this.chargeUse(def, user, position, reg, block);
      }
      position++;
    }
  }

  private chargeResult({ instr, mappings, node }: Choices, position: number, fixed: Placement): void {
    const weight = frequency(instr.block as Block, this.loops());
    this.labelling.addCost(node, (label) => weight * moveCost(mappings[label].at(position), fixed));
  }

  private chargeUse(def: Choices, user: Choices, position: number, reg: VReg, block: Block): void {
    const weight = Math.min(frequency(block, this.loops()), frequency(def.instr.block as Block, this.loops()));
    const result = resultIndexOf(reg, def);
    const fixed = reg.bank && this.mappings.placement(reg.bank);
    const cost = (from: number, to: number): number =>
      weight * moveCost(fixed ?? def.mappings[from].at(result), user.mappings[to].at(position));
    if (def.node < 0) this.labelling.addCost(user.node, (label) => cost(0, label));
    else if (user.node < 0) this.labelling.addCost(def.node, (label) => cost(label, 0));
    else this.labelling.addEdge(def.node, user.node, cost);
  }
}

function resultIndexOf(reg: VReg, { instr }: Choices): number {
  return instr.numDefs === 1 ? 0 : Math.max(instr.ops.indexOf(reg), 0);
}

/** The mapping of every instruction that may do better than with its first. */
export function chooseGlobally(
  fn: MachineFunction,
  order: readonly Block[],
  mappings: Mappings,
  loops: () => Loops,
): Map<Instr, Mapping> {
  const doubts = findDoubts(fn, order, mappings);
  return doubts.length === 0 ? new Map() : new Problem(fn, mappings, loops).solve(doubts);
}
