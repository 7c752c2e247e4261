/** A tree of generic instructions apart from any function: what a suggested pattern matches. */
import {
  blockOperand,
  Builder,
  constantOf,
  imm,
  MachineFunction,
  MachineModule,
  regOf,
} from "../../../runtime/mir/index.js";
import type { Instr, LLT, MemOperand, Operand, Subtarget, VReg } from "../../../runtime/mir/index.js";
import { INPUT, OUTPUT } from "../prove/situation/situation.js";

/** How a value is held. Before bank selection it has no bank. */
export interface Holding {
  readonly type: LLT;
  readonly bank: string | null;
}

export interface InputTree extends Holding {
  readonly kind: "input";
  readonly index: number;
}

export interface ConstantTree extends Holding {
  readonly kind: "constant";
  readonly value: bigint;
}

export interface NodeTree {
  readonly kind: "node";
  readonly opcode: string;
  readonly result: Holding | null;
  readonly operands: readonly Tree[];
  readonly memory: readonly MemOperand[];
}

/** The operands that a pattern can leave symbolic. */
export type NumberTree = ConstantTree | { readonly kind: "immediate"; readonly value: bigint };
export type Tree =
  | InputTree
  | NumberTree
  | NodeTree
  | { readonly kind: "predicate"; readonly operand: Operand & { readonly value: string } }
  | { readonly kind: "block" };

/** In preorder. */
export function partsOf(tree: Tree): Tree[] {
  return tree.kind === "node" ? [tree, ...tree.operands.flatMap(partsOf)] : [tree];
}

export function numbersOf(tree: Tree): NumberTree[] {
  return partsOf(tree).filter((part) => part.kind === "constant" || part.kind === "immediate");
}

/** Each once, by index. */
export function inputsOf(tree: Tree): InputTree[] {
  const inputs: InputTree[] = [];
  for (const part of partsOf(tree)) if (part.kind === "input") inputs[part.index] = part;
  return inputs;
}

export function nodesOf(tree: Tree): NodeTree[] {
  return partsOf(tree).filter((part) => part.kind === "node");
}

export function holdingOf(tree: Tree): Holding | null {
  return tree.kind === "node" ? tree.result : "type" in tree ? { type: tree.type, bank: tree.bank } : null;
}

export function mapLeaves(tree: Tree, change: (leaf: Exclude<Tree, NodeTree>) => Tree): Tree {
  if (tree.kind !== "node") return change(tree);
  return { ...tree, operands: tree.operands.map((operand) => mapLeaves(operand, change)) };
}

export function withNumbers(tree: Tree, values: readonly bigint[]): Tree {
  let next = 0;
  return mapLeaves(tree, (leaf) => ("value" in leaf ? { ...leaf, value: values[next++] } : leaf));
}

/** Numbers the inputs in the order in which they occur. */
export function renumbered(tree: Tree): Tree {
  const order = [...new Set(partsOf(tree).flatMap((part) => (part.kind === "input" ? part.index : [])))];
  return mapLeaves(tree, (leaf) => (leaf.kind === "input" ? { ...leaf, index: order.indexOf(leaf.index) } : leaf));
}

/** It tells any two trees apart. */
export function keyOf(tree: Tree): string {
  const holding = holdingOf(tree);
  const held = holding ? `:${holding.bank}(${holding.type})` : "";
  if (tree.kind === "node") {
    const accesses = tree.memory.map(({ bits, isAtomic }) => ` ${bits}${isAtomic ? " atomic" : ""}`);
    return `(${tree.opcode}${held}${accesses.join("")} ${tree.operands.map(keyOf).join(", ")})`;
  }
  if (tree.kind === "predicate") return tree.operand.value;
  return tree.kind === "block" ? "block" : tree.kind === "input" ? `%${tree.index}${held}` : `${tree.value}${held}`;
}

export function distinct(trees: readonly Tree[]): Tree[] {
  return [...new Map(trees.map((tree) => [keyOf(tree), tree])).values()];
}

/** A function whose first block computes the tree. The second is where it may branch to. */
export function functionOf(tree: Tree, subtarget: Subtarget): MachineFunction {
  const fn = new MachineFunction("f", subtarget, new MachineModule());
  const [entry, next] = [fn.addBlock(), fn.addBlock()];
  entry.addSuccessor(next);
  const builder = new Builder(fn).atEnd(entry);
  const register = ({ type, bank }: Holding): VReg =>
    Object.assign(fn.newReg(type), { bank: bank === null ? null : fn.target.registers.bank(bank) });
  const inputs = inputsOf(tree).map((input) => builder.op(INPUT, register(input)));
  const build = (part: Tree): Operand | null => {
    switch (part.kind) {
      case "input":
        return inputs[part.index];
      case "constant":
        return builder.constant(register(part), part.value);
      case "immediate":
        return imm(part.value);
      case "predicate":
        return part.operand;
      case "block":
        return blockOperand(next);
      case "node": {
        const operands = part.operands.flatMap((operand) => build(operand) ?? []);
        const results = part.result ? [register(part.result)] : [];
        builder.instr(part.opcode, results, operands).memory = part.memory;
        return results[0] ?? null;
      }
    }
  };
  const result = build(tree);
  if (result) builder.instr(OUTPUT, [], [result]);
  return fn;
}

/** The tree at an instruction, with the definitions that `folds` accepts. Null if a tree cannot say it. */
export function treeAt(root: Instr, folds: (definition: Instr) => boolean): Tree | null {
  const inputs: VReg[] = [];
  const holding = ({ type, bank }: VReg): Holding => ({ type, bank: bank?.name ?? null });
  const leaf = (reg: VReg): Tree => {
    const value = reg.def?.desc.name === "G_CONSTANT" ? constantOf(reg) : undefined;
    if (value !== undefined) return { kind: "constant", value, ...holding(reg) };
    if (!inputs.includes(reg)) inputs.push(reg);
    return { kind: "input", index: inputs.indexOf(reg), ...holding(reg) };
  };
  const operand = (op: Operand): Tree | null => {
    const reg = regOf(op);
    if (reg) return reg.def && reg.def.desc.name !== "G_CONSTANT" && folds(reg.def) ? node(reg.def) : leaf(reg);
    if (op.kind === "intpred" || op.kind === "floatpred") return { kind: "predicate", operand: op };
    return op.kind === "imm" ? { kind: "immediate", value: op.value } : op.kind === "block" ? { kind: "block" } : null;
  };
  const node = (instr: Instr): Tree | null => {
    if (instr.numDefs > 1 || instr.isPhi || !instr.desc.name.startsWith("G_")) return null;
    if (instr.desc.name === "G_CONSTANT") return leaf(instr.reg(0));
    const operands = instr.ops.slice(instr.numDefs, instr.numExplicit).map(operand);
    if (!operands.every((part) => part !== null)) return null;
    const result = instr.numDefs > 0 ? holding(instr.reg(0)) : null;
    return { kind: "node", opcode: instr.desc.name, result, operands, memory: instr.memory };
  };
  return node(root);
}
