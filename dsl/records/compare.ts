/** Compares the records of two readings of a description, as before and after an edit. Places do not count. */
import type { Lineage } from "../values/class.js";
import { printValue } from "../values/print.js";
import type { TdRecord } from "../values/record.js";
import type { Shape } from "../values/shape.js";
import type { Value } from "../values/value.js";
import type { RecordSet } from "./record-set.js";

export interface Difference {
  /** The records of either reading from the first that differs to the last. */
  readonly between: readonly TdRecord[];
  /** The earlier record that equals a later one outside that stretch. */
  readonly earlierOf: (record: TdRecord) => TdRecord | undefined;
}

export function compareReadings({ defs: earlier }: RecordSet, { defs: later }: RecordSet): Difference {
  const comparer = new Comparer();
  const shorter = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  while (head < shorter && comparer.records(earlier[head], later[head])) head++;
  while (head + tail < shorter && comparer.records(earlier[earlier.length - 1 - tail], later[later.length - 1 - tail]))
    tail++;
  return {
    between: [earlier, later].flatMap((defs) => defs.slice(head, defs.length - tail)),
    earlierOf: ({ order }) =>
      order < head ? earlier[order] : order >= later.length - tail ? earlier.at(order - later.length) : undefined,
  };
}

class Comparer {
  /** Most records share their lineage and their shape with many others. */
  private readonly equals = new Map<object, object>();

  records(a: TdRecord, b: TdRecord): boolean {
    return (
      (a.anonymous ? b.anonymous : a.name === b.name) &&
      this.names(a.lineage, b.lineage) &&
      this.names(a.shape, b.shape) &&
      this.values(a.values, b.values)
    );
  }

  private names(a: Lineage | Shape, b: Lineage | Shape): boolean {
    if (this.equals.get(a) === b) return true;
    const areEqual = a.names.join() === b.names.join();
    if (areEqual) this.equals.set(a, b);
    return areEqual;
  }

  private values(a: readonly Value[], b: readonly Value[]): boolean {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !this.value(a[i], b[i])) return false;
    return true;
  }

  private value(a: Value, b: Value): boolean {
    switch (a.kind) {
      case "int":
      case "string":
        return b.kind === a.kind && a.value === b.value;
      case "list":
        return b.kind === "list" && this.values(a.items, b.items);
      case "bits":
        return b.kind === "bits" && this.values(a.bits, b.bits);
      case "dag":
        if (b.kind !== "dag" || a.name !== b.name || !this.value(a.operator, b.operator)) return false;
        return this.values(a.args, b.args) && a.names.every((name, i) => name === b.names[i]);
      case "def":
        return b.kind === "def" && this.references(a.record, b.record);
      default:
        return a.kind === b.kind && printValue(a) === printValue(b);
    }
  }

  /** An instance's number changes with each record before it. Its fields are compared where it is defined. */
  private references(a: TdRecord, b: TdRecord): boolean {
    if (!a.instanceArguments || !b.instanceArguments) return !a.anonymous && a.name === b.name;
    return a.superclasses.at(-1) === b.superclasses.at(-1) && this.values(a.instanceArguments, b.instanceArguments);
  }
}
