/**
 * Chooses all of a function's mappings at once. The cost of a choice is the sum of the mappings' costs and of a move for
 * each use that wants a value where it is not, each weighted by how often it runs.
 */
import type { Loops } from "../../analysis/cfg/loops.js";
import { Property, regOf, type Block, type Instr, type MachineFunction, type VReg } from "../../mir/index.js";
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
  /** -1 where there is only one mapping. */
  readonly node: number;
}

class Problem {
  private readonly labelling = new Labelling();
  private readonly all: Choices[] = [];
  private readonly byResult: (Choices | undefined)[];
  /** By node. */
  private readonly open: Choices[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly mappings: Mappings,
    private readonly loops: Loops,
  ) {
    this.byResult = new Array<Choices | undefined>(fn.numRegs).fill(undefined);
  }

  solve(): Map<Instr, Mapping> {
    for (const block of this.fn.blocks) {
      for (let instr = block.first; instr !== null; instr = instr.next) if (!instr.has(Property.Debug)) this.add(instr);
    }
    if (this.open.length === 0) return new Map();
    for (let i = 0; i < this.all.length; i++) this.chargeOperands(this.all[i]);
    const labels = this.labelling.solve();
    return new Map(this.open.map(({ instr, mappings }, node) => [instr, mappings[labels[node]]]));
  }

  private add(instr: Instr): void {
    const mappings = this.mappings.all(instr, this.fn);
    if (mappings.length === 0) return;
    const choices = { instr, mappings, node: mappings.length > 1 ? this.addNode(instr, mappings) : -1 };
    this.all.push(choices);
    if (choices.node >= 0) this.open.push(choices);
    for (let i = 0; i < instr.numDefs; i++) if (regOf(instr.ops[i])) this.byResult[instr.reg(i).id] = choices;
  }

  private addNode(instr: Instr, mappings: readonly Mapping[]): number {
    const weight = frequency(instr.block as Block, this.loops);
    return this.labelling.addNode(mappings.map((mapping) => weight * this.mappings.costOf(mapping, instr, this.fn)));
  }

  private chargeOperands(user: Choices): void {
    const { instr, node } = user;
    for (let index = 0, position = 0; index < instr.ops.length; index++) {
      const reg = regOf(instr.ops[index]);
      if (reg === null) continue;
      const def = this.byResult[reg.id];
      if (index < instr.numDefs) {
        if (reg.bank !== null && node >= 0) this.chargeResult(user, position, this.mappings.placement(reg.bank));
      } else if (def !== undefined && (def.node >= 0 || node >= 0)) {
        const block = instr.isPhi ? instr.operand(index + 1, "block").value : (instr.block as Block);
        this.chargeUse(def, user, position, reg, block);
      }
      position++;
    }
  }

  private chargeResult({ instr, mappings, node }: Choices, position: number, fixed: Placement): void {
    const weight = frequency(instr.block as Block, this.loops);
    this.labelling.addCost(node, (label) => weight * moveCost(mappings[label].at(position), fixed));
  }

  private chargeUse(def: Choices, user: Choices, position: number, reg: VReg, block: Block): void {
    const weight = Math.min(frequency(block, this.loops), frequency(def.instr.block as Block, this.loops));
    const result = Math.max(def.instr.ops.indexOf(reg), 0);
    const fixed = reg.bank && this.mappings.placement(reg.bank);
    const cost = (from: number, to: number): number =>
      weight * moveCost(fixed ?? def.mappings[from].at(result), user.mappings[to].at(position));
    if (def.node < 0) this.labelling.addCost(user.node, (label) => cost(0, label));
    else if (user.node < 0) this.labelling.addCost(def.node, (label) => cost(label, 0));
    else this.labelling.addEdge(def.node, user.node, cost);
  }
}

/** The mapping of every instruction that has more than one. */
export function chooseGlobally(fn: MachineFunction, mappings: Mappings, loops: Loops): Map<Instr, Mapping> {
  return new Problem(fn, mappings, loops).solve();
}
