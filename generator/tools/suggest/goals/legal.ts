/** The trees that come of a description's legal instructions: those alone, and with the operands that patterns fold. */
import { scalar, type LLT } from "../../../../runtime/mir/index.js";
import { Mappings, type Mapping } from "../../../../runtime/passes/banks/mappings.js";
import { buildProbe, failureOf, plainPorts } from "../../check/probing/probe.js";
import { SOME_BLOCK, type Sample } from "../../check/probing/sample.js";
import type { Setting } from "../../check/probing/settings.js";
import { inType, mixedNumber } from "../search/constants.js";
import { holdingOf, renumbered, type Holding, type NodeTree, type Tree } from "../tree.js";

/** Null if a tree cannot say it. Without a mapping, it is in the banks of the first. */
export function treeOfSample(sample: Sample, setting: Setting, given?: Mapping | null): Tree | null {
  const { desc, results, memory } = sample;
  const { subtarget } = setting;
  let mapping = given;
  if (!mapping) {
    const { instr, fn } = buildProbe(setting, sample, plainPorts(null));
    failureOf(() => (mapping = subtarget.instance(Mappings).first(instr, fn)));
  }
  const [home] = subtarget.target.registers.banks;
  let position = 0;
  const holding = (type: LLT): Holding => ({ type, bank: (mapping?.at(position++)?.bank ?? home)?.name ?? null });
  if (results.length > 1 || mapping?.split || !desc.name.startsWith("G_") || /PHI|FCONSTANT|IMPLICIT/.test(desc.name))
    return null;
  const result = results.length > 0 ? holding(results[0]) : null;
  const operands = sample.operands.map((op, index): Tree | null => {
    if (op.kind === "value")
      return {
        ...holding(op.type),
        ...(op.constant === undefined ? { kind: "input", index } : { kind: "constant", value: op.constant }),
      };
    if (op.kind === "intpred" || op.kind === "floatpred") return { kind: "predicate", operand: op };
    return op.kind === "imm" ? { kind: "immediate", value: op.value } : op === SOME_BLOCK ? { kind: "block" } : null;
  });
  if (!operands.every((operand) => operand !== null)) return null;
  if (desc.name === "G_CONSTANT" && result && "value" in operands[0])
    return { kind: "constant", value: operands[0].value, ...result };
  return renumbered({ kind: "node", opcode: desc.name, result, operands, memory });
}

/** Constants of every size, the smallest first, so that each can be built from those before it. */
export function ladderOf(holding: Holding, fields: readonly number[]): Tree[] {
  const { bits } = holding.type;
  const sums = fields.flatMap((low) => [0, ...fields].map((high) => low + high));
  const lengths = [...new Set([3, ...sums.flatMap((length) => [length - 1, length]), 31, 32, 39, 47, 55, 63, bits])];
  const values = lengths
    .filter((length) => length <= bits)
    .sort((a, b) => a - b)
    .flatMap((length) => [
      ...fields.flatMap((field) =>
        field < length
          ? mixedNumber(Math.min(field - 1, length - field)) << BigInt(Math.max(field, length - field + 1))
          : [],
      ),
      ...[mixedNumber(length), -mixedNumber(length), (1n << BigInt(length)) - 1n],
    ]);
  return inType(holding.type, [0n, ...values]).map((value) => ({ kind: "constant", value, ...holding }));
}

/** One constant for each way in which an immediate might stand for it. */
function operandConstants(type: LLT, fields: readonly number[]): bigint[] {
  const bit = 1n << BigInt(Math.max(1, type.bits - 5));
  const inFields = fields.flatMap((bits) => [
    ...[mixedNumber(bits - 1), -mixedNumber(bits - 1), mixedNumber(bits)],
    ...fields.map((low) => mixedNumber(bits - 1) << BigInt(low)),
  ]);
  return inType(type, [5n, ...inFields, bit, bit - 1n, -bit, ~bit, 0n, -1n, 1n]);
}

function withOperand(tree: NodeTree, position: number, operand: Tree): Tree {
  return renumbered({ ...tree, operands: tree.operands.with(position, operand) });
}

/** A tree of other inputs, to stand in another. */
function apart(tree: NodeTree): NodeTree {
  return { ...tree, operands: tree.operands.map((it) => (it.kind === "input" ? { ...it, index: it.index + 10 } : it)) };
}

/** `legal` are instructions on registers. These have a constant as an operand, or an address that has one. */
export function withConstants(legal: readonly NodeTree[], fields: readonly number[]): Tree[] {
  return legal.flatMap((tree) =>
    tree.operands.flatMap((operand, position) => {
      if (operand.kind !== "input" || operand.type.isVector || operand.type.bits > 64) return [];
      const { type, bank } = operand;
      const constants = operandConstants(type, fields).map((value): Tree => ({
        kind: "constant",
        value,
        type: scalar(type.bits),
        bank,
      }));
      const isLast = position === tree.operands.length - 1;
      if (tree.memory.length > 0) {
        const sum = (offset: Tree): Tree => ({
          kind: "node",
          opcode: "G_PTR_ADD",
          result: { type, bank },
          operands: [operand, offset],
          memory: [],
        });
        return isLast ? constants.slice(0, 3).map((offset) => withOperand(tree, position, sum(offset))) : [];
      }
      // The combiner puts constants on the right, where it can.
      const isKept = isLast
        ? position > 0 && tree.opcode !== "G_SELECT"
        : position === 0 && /SUB$|SHL/.test(tree.opcode);
      return isKept && !type.isPointer ? constants.map((constant) => withOperand(tree, position, constant)) : [];
    }),
  );
}

/** Branches and selects whose condition is a compare. */
export function withCompares(legal: readonly NodeTree[]): Tree[] {
  const compares = legal.filter(
    ({ opcode, operands }) => opcode === "G_ICMP" && !holdingOf(operands[1])?.type.isPointer,
  );
  const users = legal.filter(
    ({ opcode, result }) => (opcode === "G_BRCOND" || opcode === "G_SELECT") && !result?.type.isPointer,
  );
  return compares.flatMap((compare) =>
    users.flatMap((user) =>
      compare.result?.type === holdingOf(user.operands[0])?.type ? withOperand(user, 0, apart(compare)) : [],
    ),
  );
}
