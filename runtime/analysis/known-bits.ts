/** What is known of the bits of a value, or of every lane of a vector, and how operations change that. */
import { bitLength, integer, lowMask } from "../mir/index.js";

const UNKNOWN = new Array<KnownBits | undefined>(129).fill(undefined);

export class KnownBits {
  readonly zeros: bigint;
  readonly ones: bigint;
  /** The greatest unsigned value, which has every bit that may be set. */
  readonly max: bigint;
  /** How many top bits equal the sign; at least 1. */
  readonly signBits: number;
  readonly isConstant: boolean;
  /** Most values are, and what is made of them is then found with no arithmetic. */
  readonly isUnknown: boolean;

  constructor(
    readonly bits: number,
    zeros: bigint,
    ones: bigint,
    signBits = 1,
  ) {
    const mask = lowMask(bits);
    const belowSign = lowMask(bits - 1);
    zeros &= mask;
    ones &= mask;
    if (signBits > 1) {
      const rest = lowMask(Math.max(0, bits - signBits));
      if (zeros > rest) zeros |= mask ^ rest;
      else if (ones > rest) ones |= mask ^ rest;
    }
    this.zeros = zeros;
    this.ones = ones;
    this.max = mask ^ zeros;
    const known = zeros > belowSign ? bitLength(this.max) : ones > belowSign ? bitLength(mask ^ ones) : bits;
    this.signBits = Math.min(bits, Math.max(1, signBits, bits - known));
    this.isConstant = this.max === ones;
    this.isUnknown = this.signBits === 1 && zeros === 0n && ones === 0n;
  }

  static unknown(bits: number): KnownBits {
    return bits < UNKNOWN.length ? (UNKNOWN[bits] ??= new KnownBits(bits, 0n, 0n)) : new KnownBits(bits, 0n, 0n);
  }

  static constant(bits: number, value: bigint): KnownBits {
    return new KnownBits(bits, ~value, value);
  }

  /** An unsigned value of at most `max`, whose `trailing` low bits are zero. */
  static atMost(bits: number, max: bigint, trailing = 0): KnownBits {
    return new KnownBits(bits, ~lowMask(bitLength(max)) | lowMask(Math.min(trailing, bits)), 0n);
  }

  get isNonNegative(): boolean {
    return this.zeros > lowMask(this.bits - 1);
  }

  get trailingZeros(): number {
    return bitLength(~this.zeros & (this.zeros + 1n)) - 1;
  }

  /** What holds of a value that is either this one or the other. */
  either(other: KnownBits): KnownBits {
    if (this.isUnknown || other.isUnknown) return KnownBits.unknown(this.bits);
    return new KnownBits(this.bits, this.zeros & other.zeros, this.ones & other.ones, this.fewerSignBits(other));
  }

  /** Both are true of one value. */
  both(other: KnownBits): KnownBits {
    return new KnownBits(
      this.bits,
      this.zeros | other.zeros,
      this.ones | other.ones,
      Math.max(this.signBits, other.signBits),
    );
  }

  not(): KnownBits {
    return new KnownBits(this.bits, this.ones, this.zeros, this.signBits);
  }

  and(other: KnownBits): KnownBits {
    return new KnownBits(this.bits, this.zeros | other.zeros, this.ones & other.ones, this.fewerSignBits(other));
  }

  or(other: KnownBits): KnownBits {
    return new KnownBits(this.bits, this.zeros & other.zeros, this.ones | other.ones, this.fewerSignBits(other));
  }

  xor(other: KnownBits): KnownBits {
    if (this.isUnknown || other.isUnknown) return KnownBits.unknown(this.bits);
    const known = (this.zeros | this.ones) & (other.zeros | other.ones);
    const value = this.ones ^ other.ones;
    return new KnownBits(this.bits, known & ~value, known & value, this.fewerSignBits(other));
  }

  /** A bit is known where both operands' bits are, and the least and the greatest sum carry into it alike. */
  add(other: KnownBits, carry = 0n): KnownBits {
    if (this.isUnknown || other.isUnknown) return KnownBits.unknown(this.bits);
    const least = this.ones + other.ones + carry;
    const greatest = this.max + other.max + carry;
    const known = (this.zeros | this.ones) & (other.zeros | other.ones) & ~(least ^ greatest);
    return new KnownBits(this.bits, known & ~least, known & least, this.fewerSignBits(other) - 1);
  }

  mul(other: KnownBits): KnownBits {
    if (this.isUnknown && (other.zeros & 1n) === 0n) return this;
    const { zeros } = KnownBits.atMost(this.bits, this.max * other.max, this.trailingZeros + other.trailingZeros);
    return new KnownBits(this.bits, zeros, this.ones & other.ones & 1n, this.signBits + other.signBits - this.bits - 1);
  }

  shiftLeft(amount: number): KnownBits {
    const by = integer(amount);
    return new KnownBits(this.bits, (this.zeros << by) | lowMask(amount), this.ones << by, this.signBits - amount);
  }

  shiftRight(amount: number, isSigned: boolean): KnownBits {
    const wide = this.resize(this.bits + amount, isSigned);
    const by = integer(amount);
    return new KnownBits(this.bits, wide.zeros >> by, wide.ones >> by, isSigned ? this.signBits + amount : 1);
  }

  /** Cuts or extends; with `isSigned` null, the new bits are unknown. */
  resize(bits: number, isSigned: boolean | null): KnownBits {
    if (this.isUnknown && (bits <= this.bits || isSigned === null)) return KnownBits.unknown(bits);
    const { zeros, ones } = this;
    const signBits = this.signBits + bits - this.bits;
    if (bits <= this.bits || isSigned) return new KnownBits(bits, zeros, ones, signBits);
    return new KnownBits(bits, isSigned === null ? zeros : zeros | ~lowMask(this.bits), ones);
  }

  private fewerSignBits(other: KnownBits): number {
    return Math.min(this.signBits, other.signBits);
  }
}
