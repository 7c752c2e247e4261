/** Definitions for the operands that a hook is given: what address modes and operand modifiers are made of. */
import { makeDraft, type Cell } from "./drafts.js";
import type { Situation } from "../situation/situation.js";

/** Any register, a constant from the boundary values, this constant, or an opcode with its operands. */
type Growth = "any" | "constant" | number | readonly [opcode: string, first?: Growth, second?: Growth];

const scaled = (amount: number): Growth => ["G_SHL", "any", amount];

// prettier-ignore
const ADDRESSES: readonly Growth[] = [
  ["G_FRAME_INDEX"], ["G_GLOBAL_VALUE"], ["G_INTTOPTR", "constant"],
  ["G_PTR_ADD", "any", "constant"], ["G_PTR_ADD", "any", "any"], ["G_PTR_ADD", ["G_FRAME_INDEX"], "constant"],
  ["G_PTR_ADD", ["G_GLOBAL_VALUE"], 24], ["G_PTR_ADD", ["G_GLOBAL_VALUE"], scaled(2)],
  ...[1, 3, 4].map((amount): Growth => ["G_PTR_ADD", "any", scaled(amount)]),
  ...[3, 8, 9].map((factor): Growth => ["G_PTR_ADD", "any", ["G_MUL", "any", factor]]),
  ["G_PTR_ADD", ["G_PTR_ADD", "any", scaled(2)], "constant"], ["G_PTR_ADD", ["G_PTR_ADD", "any", 0x7fffff00], "constant"],
  ["G_PTR_ADD", "any", ["G_SHL", ["G_ADD", "any", -5], 3]], ["G_PTR_ADD", "any", ["G_SUB", "any", 5]],
  ["G_PTR_ADD", "any", ["G_ZEXT", "any"]], ["G_PTR_ADD", "any", ["G_SEXT", "any"]],
  ["G_PTR_ADD", ["G_PTR_ADD", "any", ["G_ZEXT", "any"]], "constant"],
];

// prettier-ignore
const VALUES: readonly Growth[] = [
  ["G_ADD", "any", "constant"], ["G_ADD", "any", "any"], ["G_ADD", ["G_ADD", "any", scaled(2)], 40], ["G_SUB", "any", 5],
  ["G_OR", scaled(3), 5], ["G_OR", scaled(2), 5], ["G_AND", "any", "constant"], ["G_XOR", "any", -1], scaled(1), scaled(3),
  ["G_MUL", "any", 5], ["G_ZEXT", "any"], ["G_SEXT", "any"], ["G_TRUNC", "any"],
  ["G_FNEG", "any"], ["G_FABS", "any"], ["G_FNEG", ["G_FABS", "any"]], ["G_FABS", ["G_FNEG", "any"]],
];

function plant(situation: Situation, cell: Cell, tree: Growth): void {
  if (tree === "any") return;
  if (typeof tree !== "object") return cell.makeConstant(tree === "constant" ? null : BigInt(tree));
  const [opcode, ...operands] = tree;
  const node = makeDraft(situation, opcode, () => [0, 0]);
  cell.define(node);
  operands.forEach((operand, i) => plant(situation, node.cells[i + 1], operand ?? "any"));
}

/** Varies one of the cells at a time. `isDeep` offers whole trees, and not only constants. */
export function grow(situation: Situation, cells: readonly Cell[], isDeep: boolean): void {
  for (const { self } of cells) {
    if (!self.isPlain || situation.hasGrown) continue;
    const deep = self.type.self.isPointer ? ADDRESSES : [...VALUES, ...ADDRESSES];
    const tree = situation.choices.each<Growth>(["any", "constant", ...(isDeep ? deep : [])]);
    situation.hasGrown = tree !== "any";
    plant(situation, self, tree);
  }
}
