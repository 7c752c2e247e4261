/**
 * Chooses all of a function's mappings at once. The cost of a choice is the sum of the mappings' costs and of a move for
 * each use that wants a value where it is not, each weighted by how often it runs.
 */
import type { Loops } from "../cfg/loops.js";
import type { Block } from "../mir/block.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { regOf, type VReg } from "../mir/operands.js";
import { Property } from "../target/instr-desc.js";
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

/** The mapping of every instruction that has more than one. */
export function chooseGlobally(fn: MachineFunction, mappings: Mappings, loops: Loops): Map<Instr, Mapping> {
  const problem = new Labelling();
  const all: Choices[] = [];
  const byResult = new Array<Choices | undefined>(fn.numRegs).fill(undefined);
  for (const block of fn.blocks) {
    const weight = frequency(block, loops);
    for (let instr = block.first; instr; instr = instr.next) {
      const found = instr.has(Property.Debug) ? [] : mappings.all(instr, fn);
      if (found.length === 0) continue;
      const costs = found.length > 1 && found.map((mapping) => weight * mappings.costOf(mapping, instr as Instr, fn));
      const choices = { instr, mappings: found, node: costs ? problem.addNode(costs) : -1 };
      all.push(choices);
      for (let i = 0; i < instr.numDefs; i++) if (regOf(instr.ops[i])) byResult[instr.reg(i).id] = choices;
    }
  }

  const charge = (user: Choices, position: number, reg: VReg, block: Block): void => {
    const def = byResult[reg.id];
    if (!def?.instr.block || (def.node < 0 && user.node < 0)) return;
    const weight = Math.min(frequency(block, loops), frequency(def.instr.block, loops));
    const result = def.instr.ops.indexOf(reg);
    const held = (label: number): Placement | null =>
      reg.bank ? mappings.placement(reg.bank) : def.mappings[label].at(Math.max(result, 0));
    const cost = (from: number, to: number): number => weight * moveCost(held(from), user.mappings[to].at(position));
    if (def.node < 0) problem.addCost(user.node, (label) => cost(0, label));
    else if (user.node < 0) problem.addCost(def.node, (label) => cost(label, 0));
    else problem.addEdge(def.node, user.node, cost);
  };
  for (const user of all) {
    const { instr, node } = user;
    const block = instr.block as Block;
    let position = 0;
    instr.ops.forEach((op, index) => {
      const reg = regOf(op);
      if (!reg) return;
      const at = position++;
      if (index >= instr.numDefs) charge(user, at, reg, instr.isPhi ? instr.operand(index + 1, "block").value : block);
      else if (reg.bank && node >= 0) {
        const fixed = mappings.placement(reg.bank);
        problem.addCost(node, (label) => frequency(block, loops) * moveCost(user.mappings[label].at(at), fixed));
      }
    });
  }

  const labels = problem.solve();
  return new Map(all.flatMap(({ instr, mappings: found, node }) => (node < 0 ? [] : [[instr, found[labels[node]]]])));
}
