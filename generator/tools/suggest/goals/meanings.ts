/** The trees that instructions cover, read off their Meanings. They are only guesses: the search says what is right. */
import type { TdRecord } from "../../../../dsl/index.js";
import { named, s1, scalar, type LLT } from "../../../../runtime/mir/index.js";
import { predicateOf } from "../../../rules/expr/import-expr.js";
import { shapeOf } from "../../prove/meanings/datum.js";
import { effectsOf, type Effect, type EffectBody } from "../../prove/meanings/effect.js";
import { unspecified } from "../../prove/semantics/obstacles.js";
import { registerClassOf } from "../../prove/situation/catalogue.js";
import type { Proposer } from "../drafting/proposer.js";
import { ifMeaningful } from "../search/machine-model.js";
import { distinct, holdingOf, inputsOf, nodesOf, renumbered, type Tree } from "../tree.js";
import { formOf } from "./canonical.js";

const MOST_NODES = 4;
const CONVERSIONS = /^G_(ZEXT|SEXT|ANYEXT|TRUNC)$/;

/** Gives the tree that a name stands for, at the type that its place wants. */
type Names = (name: string, type: LLT) => Tree;

function node(opcode: string, type: LLT, operands: readonly Tree[]): Tree {
  return { kind: "node", opcode, result: { type, bank: null }, operands, memory: [] };
}

/** The type that a cast somewhere in it gives, if any does. */
function castIn(effect: Effect): LLT | null {
  if (effect.kind === "cast") return shapeOf(effect.record);
  if (effect.kind === "fragment") return castIn(effect.body.root) ?? castIn(effect.args[0]);
  const keepsType = effect.kind === "opcode" && !CONVERSIONS.test(effect.name);
  return (keepsType && effect.args.map(castIn).find(Boolean)) || null;
}

function treeOf(effect: Effect, body: EffectBody, names: Names, type: LLT): Tree {
  const at = (part: Effect, own = type): Tree => treeOf(part, body, names, own);
  const { args } = effect;
  if (effect.kind === "name") {
    const label = body.labels.get(effect.name);
    return label ? at(label) : names(effect.name, type);
  }
  if (effect.kind === "cast") return at(args[0], shapeOf(effect.record) ?? type);
  if (effect.kind === "fragment")
    return treeOf(
      effect.body.root,
      effect.body,
      (name, own) => at(args[effect.parameters.indexOf(name)] ?? unspecified(name), own),
      type,
    );
  if (effect.kind === "special" && effect.form === "sequence") return at(args[args.length - 1]);
  if (effect.kind === "special" && effect.form === "setcc" && args[2].kind === "condition") {
    const operand = named("intpred", predicateOf(args[2].record, false) ?? unspecified("it compares floats"));
    const compared = castIn(args[0]) ?? holdingOf(at(args[0], scalar(0)))?.type ?? type;
    const test = node("G_ICMP", s1, [{ kind: "predicate", operand }, at(args[0], compared), at(args[1], compared)]);
    return type === s1 ? test : node("G_ZEXT", type, [test]);
  }
  if (effect.kind === "expression" && effect.expr.kind === "int")
    return { kind: "constant", value: BigInt.asIntN(type.bits || 64, BigInt(effect.expr.value)), type, bank: null };
  const opcode =
    (effect.kind === "opcode" ? effect.name : effect.kind === "expression" && effect.opcode) ||
    unspecified("it is no tree");
  if (CONVERSIONS.test(opcode)) return node(opcode, type, [at(args[0], castIn(args[0]) ?? s1)]);
  return node(
    opcode,
    type,
    args.map((arg, i) => at(arg, opcode === "G_SELECT" && i === 0 ? s1 : type)),
  );
}

/** At the width of its registers, and at each narrower type that they hold. */
function treesOf(instruction: TdRecord, { model, immediates }: Proposer): Tree[] {
  const { catalogue, machine } = model;
  const [results, operands] = catalogue.layout(instruction);
  const registers = results.length === 1 && registerClassOf(results[0].record);
  if (!registers) return [];
  const body = effectsOf(catalogue.description)(catalogue.meaningsOf(instruction.name)[0].dag("Effect"));
  const width = machine.widthOf(registers);
  const narrower = registers
    .defs("RegTypes")
    .flatMap((it) => (it.bit("isInteger") && !it.bit("isVector") ? it.int("Size") : []));
  return [...new Set([width, ...narrower])].flatMap((bits) => {
    const types = new Map<string, LLT>();
    const names: Names = (name, wanted) => {
      const index = operands.findIndex((it) => it.name === name);
      const { record } = operands[index] ?? unspecified(name);
      const type = wanted.bits > 0 ? wanted : scalar(bits);
      const held = [...immediates].find(([kind]) => kind.record === record)?.[1];
      if (held)
        return { kind: "constant", value: held.find((it) => it === 5n) ?? held[held.length >> 1], type, bank: null };
      if ((types.get(name) ?? type) !== type) unspecified("an operand has two types");
      types.set(name, type);
      return { kind: "input", index, type, bank: model.bankOf(registerClassOf(record) ?? registers) ?? null };
    };
    return ifMeaningful(() => treeOf(body.root, body, names, scalar(bits))) ?? [];
  });
}

/** A Meaning says what a division by zero gives. No program has such a tree, as its division would be undefined. */
function guardsDivision(tree: Tree): boolean {
  const opcodes = nodesOf(tree).map(({ opcode }) => opcode);
  return opcodes.includes("G_SELECT") && opcodes.some((opcode) => /DIV|REM/.test(opcode));
}

/** As the legalizer leaves them, with the combiners and without. What an extension at the root extends is a tree too. */
export function coveredTrees(proposer: Proposer): Tree[] {
  const { model, operations } = proposer;
  const instructions = new Set(
    operations.flatMap(({ instruction, isPlain, effect }) => (isPlain && !effect ? instruction : [])),
  );
  const written = [...instructions]
    .flatMap((instruction) => treesOf(instruction, proposer))
    .flatMap((tree) => (tree.kind === "node" && CONVERSIONS.test(tree.opcode) ? [tree, tree.operands[0]] : tree))
    .map(renumbered)
    .filter((tree) => tree.kind === "node" && inputsOf(tree).length > 0 && !guardsDivision(tree));
  const forms = distinct(written).flatMap((tree) =>
    [2, 0].flatMap((level) => formOf(tree, model.subtarget, level) ?? []),
  );
  const isFolded = (tree: Tree): boolean => nodesOf(tree).every((part) => inputsOf(part).length > 0);
  return distinct(forms).filter((tree) => nodesOf(tree).length <= MOST_NODES && isFolded(tree));
}
