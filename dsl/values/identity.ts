/** Structural identity of values, which decides when two `Class<arguments>` are one record. Places do not count. */
import { printValue } from "./print.js";
import type { Value } from "./value.js";

export function sameValues(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, index) => same(value, b[index]));
}

function same(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.type !== b.type) return false;
  switch (a.kind) {
    case "int":
      return b.kind === "int" && a.value === b.value;
    case "string":
      return b.kind === "string" && a.value === b.value && a.isCode === b.isCode;
    case "bits":
      return b.kind === "bits" && sameValues(a.bits, b.bits);
    case "list":
      return b.kind === "list" && sameValues(a.items, b.items);
    case "dag":
      if (b.kind !== "dag" || a.name !== b.name || !same(a.operator, b.operator)) return false;
      return sameValues(a.args, b.args) && a.names.every((name, index) => name === b.names[index]);
    case "variable":
      return b.kind === "variable" && a.name === b.name;
    case "bit-of":
      return b.kind === "bit-of" && a.index === b.index && same(a.source, b.source);
    case "operation":
      if (b.kind !== "operation" || a.site.operator !== b.site.operator) return false;
      return sameValues(a.args, b.args) && printValue(a) === printValue(b);
    default:
      return false;
  }
}

export function hashValues(values: readonly Value[]): number {
  return values.reduce((hash, value) => mix(hash, (value.hash ??= hashValue(value))), values.length);
}

/** Stays within 30 bits, where the engine keeps integers unboxed. */
function mix(hash: number, part: number): number {
  return (Math.imul(hash, 0x9e3779b1) + part + (hash >> 15)) & 0x3fffffff;
}

function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

function hashValue(value: Value): number {
  switch (value.kind) {
    case "list":
      return hashValues(value.items);
    case "int":
      return mix(Number(value.value >> 32n), Number(value.value & 0xffffffffn) | 0);
    case "string":
      return hashText(value.value);
    case "def":
      return hashText(value.record.name);
    case "bits":
      return hashValues(value.bits);
    case "dag":
      return hashValues([value.operator, ...value.args]);
    default:
      return 0;
  }
}
