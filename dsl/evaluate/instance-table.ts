/** The uses of one class as `Class<arguments>`, found by their arguments. */
import type { Span } from "../diagnostics/index.js";
import type { TdClass } from "../records/class.js";
import { sameValues } from "../values/identity.js";
import type { DefValue, Value } from "../values/value.js";

/** How the arguments were passed; `A<1>` and `A<x = 1>` are different records. */
export interface InstanceForm {
  readonly template: TdClass;
  readonly slots: readonly number[];
  /** How many arguments, from the first, have no name. */
  readonly positional: number;
}

export interface Instance {
  readonly form: InstanceForm;
  readonly args: readonly Value[];
  readonly span: Span;
  readonly name: string;
  /** Of the arguments. */
  readonly hash: number;
  /** The next in the same bucket. */
  next: Instance | undefined;
  /** Its record, once that is finished. */
  reference: DefValue | undefined;
}

function emptyBuckets(count: number): (Instance | undefined)[] {
  return new Array<Instance | undefined>(count).fill(undefined);
}

export class InstanceTable {
  private buckets = emptyBuckets(16);
  private size = 0;

  find(hash: number, form: InstanceForm, args: readonly Value[]): Instance | undefined {
    let each = this.buckets[bucketOf(hash, this.buckets.length)];
    while (each !== undefined && !(each.hash === hash && sameForm(each.form, form) && sameValues(each.args, args)))
      each = each.next;
    return each;
  }

  add(instance: Instance): void {
    if (++this.size > this.buckets.length) this.grow();
    this.link(instance);
  }

  private link(instance: Instance): void {
    const bucket = bucketOf(instance.hash, this.buckets.length);
    instance.next = this.buckets[bucket];
    this.buckets[bucket] = instance;
  }

  private grow(): void {
    const { buckets } = this;
    this.buckets = emptyBuckets(4 * buckets.length);
    for (let each of buckets) {
      while (each !== undefined) {
        const { next } = each;
        this.link(each);
        each = next;
      }
    }
  }
}

function bucketOf(hash: number, count: number): number {
  return (hash ^ (hash >> 15)) & (count - 1);
}

function sameForm(a: InstanceForm, b: InstanceForm): boolean {
  return a === b || (a.positional === b.positional && (a.slots === b.slots || a.slots.join() === b.slots.join()));
}
