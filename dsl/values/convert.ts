/** Conversions between values whose outcome is known now. One that has to wait is a cast (operators/cast.ts). */
import { BIT, INT, isSubtype, type Type } from "./types.js";
import { bitsValue, bitValue, intValue, listValue, type Value } from "./value.js";

/** The number in an int, a bit, or bits that are all known. */
export function asBigint(value: Value): bigint | undefined {
  if (value.kind === "int") return value.value;
  if (value.kind === "bit") return value.value ? 1n : 0n;
  if (value.kind !== "bits" || value.open !== 0) return undefined;
  let result = 0n;
  for (let index = value.bits.length - 1; index >= 0; index--) {
    const bit = value.bits[index];
    if (bit.kind !== "bit" || (index >= 64 && bit.value)) return undefined;
    result = (result << 1n) | (bit.value ? 1n : 0n);
  }
  return BigInt.asIntN(64, result);
}

export function asTruth(value: Value): boolean | undefined {
  if (value.kind === "bit") return value.value;
  const number = asBigint(value);
  return number === undefined ? undefined : number !== 0n;
}

export function bitOf(value: Value, index: number): Value {
  if (value.kind === "bits") return value.bits[index] ?? bitValue(false);
  if (value.kind === "int") return bitValue(index < 64 && ((value.value >> BigInt(index)) & 1n) === 1n);
  // llvm-tblgen takes a bit of a `!cond` even if that is a bit.
  const isCond = value.kind === "operation" && value.site.operator.name === "cond";
  if (value.kind === "unset" || (value.type === BIT && !isCond)) return value;
  return { kind: "bit-of", type: BIT, open: value.open, hash: 0, source: value, index };
}

/** A value of a `bits` type as its separate bits. */
export function spreadBits(value: Value, width: number): Value {
  const bits: Value[] = [];
  while (bits.length < width) bits.push(bitOf(value, bits.length));
  return bitsValue(bits);
}

export function convert(value: Value, type: Type): Value | undefined {
  if (value.kind === "unset" || isSubtype(value.type, type)) return value;
  switch (value.kind) {
    case "bit":
      if (type === INT) return intValue(value.value ? 1 : 0);
      break;
    case "int":
      if (type === BIT) return value.value === 0n || value.value === 1n ? bitValue(value.value === 1n) : undefined;
      return type.kind === "bits" && fitsBits(value.value, type.width) ? spreadBits(value, type.width) : undefined;
    case "bits": {
      if (type === BIT) return value.bits.length === 1 ? value.bits[0] : undefined;
      const number = type === INT ? asBigint(value) : undefined;
      return number === undefined ? undefined : intValue(number);
    }
    case "list": {
      const { element } = type;
      const items = element && value.items.map((item) => convert(item, element));
      if (!items?.every((item) => item !== undefined)) return undefined;
      return items.every((item, index) => item === value.items[index]) ? value : listValue(type, items, value.spans);
    }
  }
  return value.type === BIT && type.width === 1 ? bitsValue([value]) : undefined;
}

/** As an unsigned or as a two's complement number. */
function fitsBits(number: bigint, width: number): boolean {
  return width >= 64 || number >> BigInt(width) === 0n || (width > 0 && number >> BigInt(width - 1) === -1n);
}

/** Has no `?` in it, looking into bits and lists. */
export function isComplete(value: Value): boolean {
  if (value.kind === "bits") return value.bits.every(isComplete);
  return value.kind === "list" ? value.items.every(isComplete) : value.kind !== "unset";
}
