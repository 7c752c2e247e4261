/** What a description's patterns show it to be able to select. */
import type { Expr } from "../../runtime/expr/expr.js";
import { opcodesOf } from "../rules/checks.js";
import { isFixed, type Rule } from "../rules/import-rule.js";
import type { MatchNode } from "../rules/match-tree.js";

export interface Matched {
  readonly opcode: string;
  readonly isRoot: boolean;
  /** By type index; null where the pattern does not say. */
  readonly types: readonly (readonly string[] | null)[];
  /** For each register operand, results first. */
  readonly banks: readonly (string | null)[];
  /** What the pattern asks of the subtarget. */
  readonly features: readonly Expr[];
}

/** Each distinct instruction that some pattern matches. Intrinsics, which are legal anyway, go by their own names. */
export function matchedInstructions(patterns: readonly Rule[]): Matched[] {
  const found = new Map<string, Matched>();
  let previous: MatchNode | undefined;
  for (const { root, checks } of patterns) {
    // Commuted forms share their tree.
    if (root === previous) continue;
    previous = root;
    const features = checks.flatMap((check) => (check[0] === "test" && isFixed(check) ? [check[1]] : []));
    const featureKey = JSON.stringify(features);
    const visit = (node: MatchNode): void => {
      const { shape } = node;
      const isRoot = node === root;
      if (shape.kind !== "instr" && !isRoot) return;
      const operands = shape.kind === "instr" ? shape.operands : [];
      const results = shape.kind === "instr" ? shape.results : [node.type];
      const registers = operands.filter(({ isRegister }) => isRegister);
      const types: (readonly string[] | null)[] = [];
      results.forEach(
        (type, i) => (types[shape.kind === "instr" ? (shape.signature.defs[i]?.typeIndex ?? 0) : 0] ??= type.shapes),
      );
      for (const { typeIndex, type } of registers) if (typeIndex >= 0) types[typeIndex] ??= type.shapes;
      const banks = [
        ...results.map((_, i) => (i === 0 ? node.banks : null)),
        ...registers.map((operand) => operand.banks),
      ].map(onlyOne);
      const intrinsic = shape.kind === "instr" ? shape.signature.intrinsic : undefined;
      for (const opcode of intrinsic ? [intrinsic] : opcodesOf(node)) {
        const key = `${opcode} ${isRoot} ${types.join("/")} ${banks.join()} ${featureKey}`;
        if (!found.has(key))
          found.set(key, { opcode, isRoot, types: Array.from(types, (type) => type ?? null), banks, features });
      }
      operands.forEach(visit);
    };
    visit(root);
  }
  return [...found.values()];
}

function onlyOne(banks: readonly string[] | null): string | null {
  return banks?.length === 1 ? banks[0] : null;
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}
