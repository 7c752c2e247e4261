/**
 * The fields that a record has, in order. Records that gain the same fields share one shape, so a record
 * itself is only an array of values. A shape that extends the longest user of its table appends to that table.
 */
import type { Span } from "../diagnostics/index.js";
import type { Type } from "./types.js";
import type { VariableValue } from "./value.js";

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** Declared with `field`: it may stay unresolved. */
  readonly hasFieldKeyword: boolean;
  readonly span: Span;
  /** What a mention of the field evaluates to until the record is finished. */
  readonly variable: VariableValue;
}

/** A shape with another's fields added, and the slot that each of those has in it. */
interface Merge {
  readonly shape: Shape;
  readonly slots: readonly number[];
}

export class Shape {
  private extensions: Map<string, Shape> | undefined = undefined;
  private merges: Map<Shape, Merge> | undefined = undefined;

  constructor(
    /** Whether like fields that were declared in different places stay apart, as an editor needs. */
    private readonly keepsPlaces: boolean,
    private readonly table: Field[] = [],
    private readonly slots = new Map<string, number>(),
    readonly size = 0,
  ) {}

  /** -1 if there is no such field. */
  slotOf(name: string): number {
    const slot = this.slots.get(name);
    return slot !== undefined && slot < this.size ? slot : -1;
  }

  field(slot: number): Field {
    return this.table[slot];
  }

  get fields(): Field[] {
    return this.table.slice(0, this.size);
  }

  get names(): string[] {
    return this.fields.map((field) => field.name);
  }

  extend(field: Field): Shape {
    const known = this.extensions?.get(field.name);
    if (known) {
      const { type, hasFieldKeyword, span } = known.field(this.size);
      const alike = type === field.type && hasFieldKeyword === field.hasFieldKeyword;
      if (alike && (!this.keepsPlaces || span === field.span)) return known;
    }
    const ownsTable = this.table.length === this.size;
    const table = ownsTable ? this.table : this.fields;
    const slots = ownsTable ? this.slots : new Map(table.map(({ name }, slot) => [name, slot]));
    slots.set(field.name, table.push(field) - 1);
    const shape = new Shape(this.keepsPlaces, table, slots, table.length);
    (this.extensions ??= new Map()).set(field.name, shape);
    return shape;
  }

  merge(other: Shape): Merge {
    let merge = this.merges?.get(other);
    if (merge === undefined) {
      const fields = other.fields;
      const add = (shape: Shape, field: Field): Shape => (shape.slotOf(field.name) < 0 ? shape.extend(field) : shape);
      const shape = this.size === 0 ? other : fields.reduce(add, this);
      merge = { shape, slots: fields.map((field) => shape.slotOf(field.name)) };
      (this.merges ??= new Map()).set(other, merge);
    }
    return merge;
  }
}
