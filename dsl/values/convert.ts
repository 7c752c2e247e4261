/** Conversions between values whose outcome is known now. One that has to wait is a cast (operators/cast.ts). */
import { BIT, INT, isSubtype, type Type } from "./types.js";
import { bitsValue, bitValue, blankValues, intValue, listValue, smallInt, type Value } from "./value.js";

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

/** The same, where that is cheap: `undefined` does not mean that there is no number. */
export function asSmall(value: Value): number | undefined {
  return value.kind === "int" || value.kind === "bit" ? value.small : undefined;
}

export function asTruth(value: Value): boolean | undefined {
  if (value.kind === "int" || value.kind === "bit") return value.small !== 0;
  const number = value.open === 0 ? asBigint(value) : undefined;
  return number === undefined ? undefined : number !== 0n;
}

export function bitOf(value: Value, index: number): Value {
  if (value.kind === "bits") return value.bits[index] ?? bitValue(false);
  if (value.kind === "int" && value.small !== undefined && index < 31)
    return bitValue(((value.small >> index) & 1) === 1);
  if (value.kind === "int") return bitValue(index < 64 && ((value.value >> BigInt(index)) & 1n) === 1n);
  // llvm-tblgen takes a bit of a `!cond` even if that is a bit.
  const isCond = value.kind === "operation" && value.site.operator.name === "cond";
  if (value.kind === "unset" || (value.type === BIT && !isCond)) return value;
  return { kind: "bit-of", type: BIT, open: value.open, source: value, index };
}

/** A value of a `bits` type as its separate bits. */
export function spreadBits(value: Value, width: number): Value {
  const bits = blankValues(width);
  for (let index = 0; index < width; index++) bits[index] = bitOf(value, index);
  return bitsValue(bits);
}

export function convert(value: Value, type: Type): Value | undefined {
  if (value.kind === "unset" || isSubtype(value.type, type)) return value;
  switch (value.kind) {
    case "bit":
      if (type === INT) return smallInt(value.value ? 1 : 0);
      break;
    case "int":
      if (type === BIT) return value.small === 0 || value.small === 1 ? bitValue(value.small === 1) : undefined;
      return type.kind === "bits" && fitsBits(value.value, type.width) ? spreadBits(value, type.width) : undefined;
    case "bits": {
      if (type === BIT) return value.bits.length === 1 ? value.bits[0] : undefined;
      const number = type === INT ? asBigint(value) : undefined;
      return number === undefined ? undefined : intValue(number);
    }
    case "list": {
      if (type.element === undefined) return undefined;
      let items: Value[] | undefined;
      for (let index = 0; index < value.items.length; index++) {
        const converted = convert(value.items[index], type.element);
        if (converted === undefined) return undefined;
        if (converted !== value.items[index]) (items ??= value.items.slice())[index] = converted;
      }
      return items ? listValue(type, items, value.spans) : value;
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
