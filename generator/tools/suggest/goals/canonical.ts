/** What the passes before the selector make of a tree: the forms in which a pattern will meet it. */
import type { Subtarget } from "../../../../runtime/mir/index.js";
import { PassRunner } from "../../../../runtime/pipeline/runner.js";
import { failureOf } from "../../check/probing/probe.js";
import { INPUT, OUTPUT } from "../../prove/situation/situation.js";
import { functionOf, keyOf, treeAt, type Tree } from "../tree.js";

/** The inputs keep theirs, as nothing else would give them one. */
function withoutBanks(tree: Tree): Tree {
  if (tree.kind !== "node") return tree.kind === "constant" ? { ...tree, bank: null } : tree;
  return { ...tree, result: tree.result && { ...tree.result, bank: null }, operands: tree.operands.map(withoutBanks) };
}

/** Null if it cannot be legalized, or leaves no tree. At level 0 the combiners do not run. */
export function formOf(tree: Tree, subtarget: Subtarget, optLevel: number): Tree | null {
  const fn = functionOf(withoutBanks(tree), subtarget);
  const runner = new PassRunner(subtarget.target, { stopBefore: "instruction-select", optLevel });
  if (failureOf(() => runner.run(fn))) return null;
  const last = fn.blocks[0].last;
  const root = last?.desc.name === OUTPUT ? last.reg(0).def : last;
  return root && treeAt(root, ({ desc }) => desc.name !== INPUT);
}

export function survivesCombiner(tree: Tree, subtarget: Subtarget): boolean {
  const form = formOf(tree, subtarget, 2);
  return form !== null && keyOf(form) === keyOf(tree);
}
