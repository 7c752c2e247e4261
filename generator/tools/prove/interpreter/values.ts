/** Computes the results of an instruction that has no effect. A vector is one integer, with lane 0 in its lowest bits. */
import { lowMask } from "../../../../runtime/mir/integers.js";
import { REDUCTIONS } from "../../../../runtime/passes/legalize/lower/vectors.js";
import { times } from "../../../../runtime/passes/legalize/rewriter.js";
import { FLAG_NAMES, POISON_FLAGS, type Instr } from "../../../../runtime/mir/instr.js";
import { Op } from "../../../../runtime/mir/opcodes.js";
import type { VReg } from "../../../../runtime/mir/operands.js";
import { compareFloats, evaluateFloat, floatClassOf } from "./floats.js";
import { compareIntegers, INTEGER_OPERATIONS, keepsPromise, laneOf, type Lane } from "./integers.js";

export interface Environment {
  read(reg: VReg): bigint;
  /** Bits that may be anything. */
  arbitrary(bits: number): bigint;
  /** The same, where they stand for poison. */
  poison(bits: number): bigint;
}

export function pack(lanes: readonly bigint[], bits: number): bigint {
  return lanes.reduceRight((packed, lane) => (packed << BigInt(bits)) | BigInt.asUintN(bits, lane), 0n);
}

export function unpack(value: bigint, bits: number, count: number): bigint[] {
  return times(count, (i) => BigInt.asUintN(bits, value >> BigInt(i * bits)));
}

/** Undefined for an opcode that is not known. */
export function evaluate(instr: Instr, environment: Environment): readonly bigint[] | undefined {
  const { opcode, numDefs } = instr;
  const { type } = instr.reg(0);
  const at = (i: number): bigint => environment.read(instr.reg(i));
  const lanesAt = (i: number): bigint[] => unpack(at(i), instr.reg(i).type.bits, instr.reg(i).type.lanes);
  const offset = (i: number): bigint =>
    instr.imm(i) * BigInt(opcode === Op.G_EXTRACT || opcode === Op.G_INSERT ? 1 : type.bits);
  const all = (): bigint[] => times(instr.numExplicit - 1, (i) => at(1 + i));
  switch (opcode) {
    case Op.G_CONSTANT:
    case Op.G_FCONSTANT:
      return [instr.imm(1)];
    case Op.G_IMPLICIT_DEF:
      return [environment.arbitrary(type.size)];
    case Op.G_BITCAST:
      return [at(1)];
    case Op.G_MERGE_VALUES:
    case Op.G_CONCAT_VECTORS:
      return [pack(all(), instr.reg(1).type.size)];
    case Op.G_BUILD_VECTOR:
    case Op.G_BUILD_VECTOR_TRUNC:
      return [pack(all(), type.bits)];
    case Op.G_SPLAT_VECTOR:
      return [pack(new Array<bigint>(type.lanes).fill(at(1)), type.bits)];
    case Op.G_UNMERGE_VALUES:
      return unpack(at(numDefs), type.size, numDefs);
    case Op.G_EXTRACT:
    case Op.G_EXTRACT_SUBVECTOR:
      return [at(1) >> offset(2)];
    case Op.G_INSERT:
    case Op.G_INSERT_SUBVECTOR:
      return [(at(1) & ~(lowMask(instr.reg(2).type.size) << offset(3))) | (at(2) << offset(3))];
    case Op.G_EXTRACT_VECTOR_ELT: {
      const { bits } = instr.reg(1).type;
      return [
        (lanesAt(1)[Number(at(2))] ?? environment.poison(bits)) | (environment.arbitrary(type.bits) << BigInt(bits)),
      ];
    }
    case Op.G_INSERT_VECTOR_ELT:
      return [
        at(3) < type.lanes ? pack(lanesAt(1).with(Number(at(3)), at(2)), type.bits) : environment.poison(type.size),
      ];
    case Op.G_SHUFFLE_VECTOR: {
      const sources = [...lanesAt(1), ...lanesAt(2)];
      const picked = instr.operand(3, "mask").value.map((i) => sources[i] ?? environment.arbitrary(type.bits));
      return [pack(picked, type.bits)];
    }
    case Op.G_VECTOR_COMPRESS: {
      const mask = lanesAt(2);
      const taken = lanesAt(1).filter((_, i) => mask[i] & 1n);
      return [pack([...taken, ...lanesAt(3).slice(taken.length)], type.bits)];
    }
  }
  const repeated = REDUCTIONS.get(opcode);
  if (repeated === undefined) return evaluateLanes(instr, environment);
  const { bits } = instr.reg(instr.numExplicit - 1).type;
  const combine = (a: bigint, b: bigint): bigint =>
    (INTEGER_OPERATIONS[repeated]?.(bits, laneOf(a, bits), laneOf(b, bits)) ??
      evaluateFloat(repeated, bits, [bits, bits], [a, b])) as bigint;
  return [(instr.numExplicit === 3 ? [at(1), ...lanesAt(2)] : lanesAt(1)).reduce(combine)];
}

function evaluateLanes(instr: Instr, environment: Environment): readonly bigint[] | undefined {
  const { numDefs } = instr;
  const results = times(numDefs, (): bigint[] => []);
  for (let lane = 0; lane < instr.reg(0).type.lanes; lane++) {
    const operands: Lane[] = [];
    let isPoison = false;
    instr.ops.slice(numDefs, instr.numExplicit).forEach((op, i) => {
      if (op.kind === "imm") operands.push(laneOf(op.value, 64));
      if (op.kind !== "vreg") return;
      const { bits, isVector } = op.type;
      const value = laneOf(environment.read(op) >> BigInt(isVector ? lane * bits : 0), bits);
      const isTruth = instr.opcode === Op.G_SELECT ? i === 0 : i === 2 && numDefs === 2;
      if (isTruth && value.u !== 0n && value.u !== (isVector ? lowMask(bits) : 1n)) isPoison = true;
      operands.push(isTruth ? laneOf(value.u, 1) : value);
    });
    const values = isPoison ? null : evaluateLane(instr, operands, environment);
    if (values === undefined) return undefined;
    results.forEach((lanes, i) => {
      const { bits, isVector } = instr.reg(i).type;
      const value = values ? values[i] : environment.poison(bits);
      lanes.push(value === true && isVector ? -1n : BigInt(value));
    });
  }
  return results.map((lanes, i) => pack(lanes, instr.reg(i).type.bits));
}

function evaluateLane(
  instr: Instr,
  operands: Lane[],
  environment: Environment,
): readonly (bigint | boolean)[] | null | undefined {
  const { opcode } = instr;
  const { bits } = instr.reg(0).type;
  const [a, b] = operands;
  let result: bigint | readonly (bigint | boolean)[] | null | undefined;
  if (opcode === Op.G_ANYEXT) result = a.u | (environment.arbitrary(bits) << BigInt(a.bits));
  else if (opcode === Op.G_ICMP) result = [compareIntegers(instr.operand(1, "intpred").value, a, b)];
  else if (opcode === Op.G_FCMP) result = [compareFloats(instr.operand(1, "floatpred").value, a.bits, a.u, b.u)];
  else if (opcode === Op.G_IS_FPCLASS) result = [(floatClassOf(a.u, a.bits) & Number(b.u)) !== 0];
  else if (opcode in INTEGER_OPERATIONS) result = INTEGER_OPERATIONS[opcode]?.(bits, ...operands);
  else
    result = evaluateFloat(
      opcode,
      bits,
      operands.map((each) => each.bits),
      operands.map((each) => each.u),
    );
  const promises = instr.flags & POISON_FLAGS;
  if (promises && FLAG_NAMES.some((flag, i) => promises & (1 << i) && !keepsPromise(flag, opcode, bits, operands)))
    return null;
  return typeof result === "bigint" ? [result] : result;
}
