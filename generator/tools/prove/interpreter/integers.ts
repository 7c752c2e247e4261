/** The integer operations on one lane, each as its definition reads. */
import { bitLength, lowMask } from "../../../../runtime/mir/integers.js";
import { Op } from "../../../../runtime/mir/opcodes.js";

/** An operand, read both ways. An immediate is the same in both. */
export interface Lane {
  readonly u: bigint;
  readonly s: bigint;
  readonly bits: number;
}

export function laneOf(value: bigint, bits: number): Lane {
  return { u: BigInt.asUintN(bits, value), s: BigInt.asIntN(bits, value), bits };
}

export class UndefinedBehaviour extends Error {}

/** Gives each result, not yet cut to `n` bits, or null for poison. A boolean is a truth. */
type Operation = (n: number, ...operands: Lane[]) => bigint | null | readonly (bigint | boolean)[];

const fitsSigned = (value: bigint, bits: number): boolean => BigInt.asIntN(bits, value) === value;
const fitsUnsigned = (value: bigint, bits: number): boolean => BigInt.asUintN(bits, value) === value;
const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const most = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const signedClamp = (value: bigint, n: number): bigint => most(~lowMask(n - 1), least(value, lowMask(n - 1)));
const unsignedClamp = (value: bigint, n: number): bigint => most(0n, least(value, lowMask(n)));
const signedFlag = (value: bigint, n: number): [bigint, boolean] => [value, !fitsSigned(value, n)];
const unsignedFlag = (value: bigint, n: number): [bigint, boolean] => [value, !fitsUnsigned(value, n)];
const trailingZeros = ({ u, bits }: Lane): bigint => BigInt(u === 0n ? bits : bitLength(u & -u) - 1);

function divide(a: bigint, b: bigint, n: number): [quotient: bigint, remainder: bigint] {
  if (b === 0n || (b === -1n && a === ~lowMask(n - 1))) throw new UndefinedBehaviour(`${a} is divided by ${b}`);
  return [a / b, a % b];
}

/** Rounded down. */
function fixedQuotient(a: bigint, b: bigint, scale: Lane): bigint {
  if (b === 0n) throw new UndefinedBehaviour(`${a} is divided by 0`);
  const scaled = a << scale.u;
  return scaled / b - BigInt(scaled % b !== 0n && a < 0n !== b < 0n);
}

function unlessOverflowing([value, overflows]: [bigint, boolean]): bigint {
  if (overflows) throw new UndefinedBehaviour(`the fixed-point quotient ${value} does not fit`);
  return value;
}

function reversed({ u, bits }: Lane, group: number): bigint {
  let result = 0n;
  for (let at = 0; at < bits; at += group) result = (result << BigInt(group)) | ((u >> BigInt(at)) & lowMask(group));
  return result;
}

const funnel = (n: number, high: Lane, low: Lane, by: bigint): bigint => ((high.u << BigInt(n)) | low.u) >> by;

export const INTEGER_OPERATIONS: Partial<Record<Op, Operation>> = {
  [Op.G_ADD]: (_, a, b) => a.u + b.u,
  [Op.G_PTR_ADD]: (_, a, b) => a.u + b.s,
  [Op.G_SUB]: (_, a, b) => a.u - b.u,
  [Op.G_MUL]: (_, a, b) => a.u * b.u,
  [Op.G_UMULH]: (n, a, b) => (a.u * b.u) >> BigInt(n),
  [Op.G_SMULH]: (n, a, b) => (a.s * b.s) >> BigInt(n),
  [Op.G_UDIV]: (n, a, b) => divide(a.u, b.u, n)[0],
  [Op.G_UREM]: (n, a, b) => divide(a.u, b.u, n)[1],
  [Op.G_SDIV]: (n, a, b) => divide(a.s, b.s, n)[0],
  [Op.G_SREM]: (n, a, b) => divide(a.s, b.s, n)[1],
  [Op.G_UDIVREM]: (n, a, b) => divide(a.u, b.u, n),
  [Op.G_SDIVREM]: (n, a, b) => divide(a.s, b.s, n),
  [Op.G_AND]: (_, a, b) => a.u & b.u,
  [Op.G_PTRMASK]: (_, a, b) => a.u & b.u,
  [Op.G_OR]: (_, a, b) => a.u | b.u,
  [Op.G_XOR]: (_, a, b) => a.u ^ b.u,
  [Op.G_SHL]: (n, a, b) => (b.u < n ? a.u << b.u : null),
  [Op.G_LSHR]: (n, a, b) => (b.u < n ? a.u >> b.u : null),
  [Op.G_ASHR]: (n, a, b) => (b.u < n ? a.s >> b.u : null),
  [Op.G_FSHL]: (n, a, b, c) => funnel(n, a, b, BigInt(n) - (c.u % BigInt(n))),
  [Op.G_FSHR]: (n, a, b, c) => funnel(n, a, b, c.u % BigInt(n)),
  [Op.G_ROTL]: (n, a, c) => funnel(n, a, a, BigInt(n) - (c.u % BigInt(n))),
  [Op.G_ROTR]: (n, a, c) => funnel(n, a, a, c.u % BigInt(n)),
  [Op.G_UBFX]: (n, a, at, width) => (at.u + width.u <= n ? BigInt.asUintN(Number(width.u), a.u >> at.u) : null),
  [Op.G_SBFX]: (n, a, at, width) => (at.u + width.u <= n ? BigInt.asIntN(Number(width.u), a.u >> at.u) : null),
  [Op.G_UMIN]: (_, a, b) => least(a.u, b.u),
  [Op.G_UMAX]: (_, a, b) => most(a.u, b.u),
  [Op.G_SMIN]: (_, a, b) => least(a.s, b.s),
  [Op.G_SMAX]: (_, a, b) => most(a.s, b.s),
  [Op.G_ABS]: (_, a) => most(a.s, -a.s),
  [Op.G_ABDU]: (_, a, b) => most(a.u - b.u, b.u - a.u),
  [Op.G_ABDS]: (_, a, b) => most(a.s - b.s, b.s - a.s),
  [Op.G_UAVGFLOOR]: (_, a, b) => (a.u + b.u) >> 1n,
  [Op.G_SAVGFLOOR]: (_, a, b) => (a.s + b.s) >> 1n,
  [Op.G_UAVGCEIL]: (_, a, b) => (a.u + b.u + 1n) >> 1n,
  [Op.G_SAVGCEIL]: (_, a, b) => (a.s + b.s + 1n) >> 1n,
  [Op.G_UCMP]: (_, a, b) => signedClamp(most(-1n, a.u - b.u), 2),
  [Op.G_SCMP]: (_, a, b) => signedClamp(most(-1n, a.s - b.s), 2),
  [Op.G_UADDO]: (n, a, b) => unsignedFlag(a.u + b.u, n),
  [Op.G_USUBO]: (n, a, b) => unsignedFlag(a.u - b.u, n),
  [Op.G_UMULO]: (n, a, b) => unsignedFlag(a.u * b.u, n),
  [Op.G_SADDO]: (n, a, b) => signedFlag(a.s + b.s, n),
  [Op.G_SSUBO]: (n, a, b) => signedFlag(a.s - b.s, n),
  [Op.G_SMULO]: (n, a, b) => signedFlag(a.s * b.s, n),
  [Op.G_UADDE]: (n, a, b, c) => unsignedFlag(a.u + b.u + c.u, n),
  [Op.G_USUBE]: (n, a, b, c) => unsignedFlag(a.u - b.u - c.u, n),
  [Op.G_SADDE]: (n, a, b, c) => signedFlag(a.s + b.s + c.u, n),
  [Op.G_SSUBE]: (n, a, b, c) => signedFlag(a.s - b.s - c.u, n),
  [Op.G_UADDSAT]: (n, a, b) => unsignedClamp(a.u + b.u, n),
  [Op.G_USUBSAT]: (n, a, b) => unsignedClamp(a.u - b.u, n),
  [Op.G_SADDSAT]: (n, a, b) => signedClamp(a.s + b.s, n),
  [Op.G_SSUBSAT]: (n, a, b) => signedClamp(a.s - b.s, n),
  [Op.G_USHLSAT]: (n, a, b) => (b.u < n ? unsignedClamp(a.u << b.u, n) : null),
  [Op.G_SSHLSAT]: (n, a, b) => (b.u < n ? signedClamp(a.s << b.u, n) : null),
  [Op.G_UMULFIX]: (_, a, b, scale) => (a.u * b.u) >> scale.u,
  [Op.G_SMULFIX]: (_, a, b, scale) => (a.s * b.s) >> scale.u,
  [Op.G_UMULFIXSAT]: (n, a, b, scale) => unsignedClamp((a.u * b.u) >> scale.u, n),
  [Op.G_SMULFIXSAT]: (n, a, b, scale) => signedClamp((a.s * b.s) >> scale.u, n),
  [Op.G_UDIVFIX]: (n, a, b, scale) => unlessOverflowing(unsignedFlag(fixedQuotient(a.u, b.u, scale), n)),
  [Op.G_SDIVFIX]: (n, a, b, scale) => unlessOverflowing(signedFlag(fixedQuotient(a.s, b.s, scale), n)),
  [Op.G_UDIVFIXSAT]: (n, a, b, scale) => unsignedClamp(fixedQuotient(a.u, b.u, scale), n),
  [Op.G_SDIVFIXSAT]: (n, a, b, scale) => signedClamp(fixedQuotient(a.s, b.s, scale), n),
  [Op.G_CTPOP]: (_, a) => BigInt(a.u.toString(2).replaceAll("0", "").length),
  [Op.G_CTLZ]: (_, a) => BigInt(a.bits - bitLength(a.u)),
  [Op.G_CTTZ]: (_, a) => trailingZeros(a),
  [Op.G_CTLZ_ZERO_UNDEF]: (_, a) => (a.u === 0n ? null : BigInt(a.bits - bitLength(a.u))),
  [Op.G_CTTZ_ZERO_UNDEF]: (_, a) => (a.u === 0n ? null : trailingZeros(a)),
  [Op.G_BSWAP]: (_, a) => reversed(a, 8),
  [Op.G_BITREVERSE]: (_, a) => reversed(a, 1),
  [Op.G_SELECT]: (_, c, a, b) => (c.u ? a.u : b.u),
  [Op.G_TRUNC]: (_, a) => a.u,
  [Op.G_ZEXT]: (_, a) => a.u,
  [Op.G_PTRTOINT]: (_, a) => a.u,
  [Op.G_INTTOPTR]: (_, a) => a.u,
  [Op.G_SEXT]: (_, a) => a.s,
  [Op.G_TRUNC_USAT_U]: (n, a) => unsignedClamp(a.u, n),
  [Op.G_TRUNC_SSAT_U]: (n, a) => unsignedClamp(a.s, n),
  [Op.G_TRUNC_SSAT_S]: (n, a) => signedClamp(a.s, n),
  [Op.G_SEXT_INREG]: (_, a, width) => BigInt.asIntN(Number(width.u), a.u),
  [Op.G_ASSERT_SEXT]: (_, a, width) => (fitsSigned(a.s, Number(width.u)) ? a.u : null),
  [Op.G_ASSERT_ZEXT]: (_, a, width) => (fitsUnsigned(a.u, Number(width.u)) ? a.u : null),
  [Op.G_ASSERT_ALIGN]: (_, a, align) => (a.u % align.u === 0n ? a.u : null),
  [Op.G_FREEZE]: (_, a) => a.u,
  [Op.G_CONSTANT_FOLD_BARRIER]: (_, a) => a.u,
};

export function compareIntegers(predicate: string, a: Lane, b: Lane): boolean {
  const order = predicate[0] === "s" ? a.s - b.s : a.u - b.u;
  return (order < 0n ? ["lt", "le", "ne"] : order > 0n ? ["gt", "ge", "ne"] : ["eq", "le", "ge"]).includes(
    predicate.slice(-2),
  );
}

/** Whether the promise of a flag such as `nuw` holds for these operands. */
export function keepsPromise(flag: string, opcode: Op, n: number, [a, b]: readonly Lane[]): boolean {
  if (flag === "nuw" || flag === "nsw") {
    const [x, y, fits] = flag === "nuw" ? [a.u, b?.u, fitsUnsigned] : [a.s, b?.s, fitsSigned];
    if (opcode === Op.G_ADD || opcode === Op.G_SUB) return fits(opcode === Op.G_ADD ? x + y : x - y, n);
    if (opcode === Op.G_SHL) return b.u < n && fits(x << b.u, n);
    return opcode === Op.G_MUL ? fits(x * y, n) : opcode !== Op.G_TRUNC || fits(x, n);
  }
  if (flag === "exact") {
    if (opcode === Op.G_LSHR || opcode === Op.G_ASHR) return b.u < n && a.u % (1n << b.u) === 0n;
    return (opcode === Op.G_SDIV ? a.s % b.s : a.u % b.u) === 0n;
  }
  if (flag === "disjoint") return (a.u & b.u) === 0n;
  return flag === "nneg" ? a.s >= 0n : flag !== "samesign" || a.s < 0n === b.s < 0n;
}
