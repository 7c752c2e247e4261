import type { TdRecord } from "../../dsl/index.js";

/** A `ValueType` record, as far as generic MIR can tell it from others. */
export interface ValueType {
  readonly name: string;
  /** 0 for a type that says nothing, such as `untyped`, or no more than that it is a pointer. */
  readonly size: number;
  readonly lanes: number;
  readonly isInteger: boolean;
  readonly isFloat: boolean;
  readonly isVector: boolean;
  readonly isPointer: boolean;
  /** As MIR writes it, with integers for pointers. */
  readonly shape: string;
  /** As MIR writes it. */
  readonly text: string;
}

export function readValueType(record: TdRecord): ValueType {
  const isPointer = record.has("AddrSpace") || record.name === "iPTR" || record.name === "pAny";
  const isVector = record.bit("isVector");
  const isPlaceholder = record.name === "untyped" || (record.has("isOverloaded") && record.bit("isOverloaded"));
  const size = isPlaceholder ? 0 : record.int("Size");
  const lanes = isVector ? record.int("nElem") : 1;
  const isScalable = record.has("isScalable") && record.bit("isScalable");
  const lane = `s${size / lanes}`;
  const shape = isScalable ? `<vscale x ${lanes} x ${lane}>` : lanes > 1 ? `<${lanes} x ${lane}>` : lane;
  return {
    name: record.name,
    size,
    lanes,
    isInteger: record.bit("isInteger") || isPointer,
    isFloat: record.bit("isFP"),
    isVector,
    isPointer,
    shape,
    text: record.has("AddrSpace") ? `p${record.int("AddrSpace")}` : shape,
  };
}
