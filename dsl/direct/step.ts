/** What compiled terms are made of. */
import type { Bindings } from "../evaluate/resolve.js";
import type { Value } from "../values/value.js";

/** One use of a class. */
export class Frame {
  /** The fields of the new record, once there is one. */
  fields: Bindings;

  /** Its values, by slot. */
  values: readonly Value[];

  constructor(
    readonly args: Bindings,
    /** The variables of loops, and what their rounds share. */
    readonly slots: (Value | undefined)[],
  ) {
    this.fields = args;
    this.values = args.values;
  }
}

/** Gives a finished value, or gives up. */
export type Step = (frame: Frame) => Value;

export const GAVE_UP = new Error("this term needs substitution");

export function giveUp(): never {
  throw GAVE_UP;
}
