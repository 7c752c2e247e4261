import { UNIFORMITY } from "../../../passes/uniformity/operators.js";
import type { Operator } from "../expr.js";
import { ANALYSIS } from "./analysis.js";
import { ARITHMETIC } from "./arithmetic.js";
import { INSTRUCTIONS } from "./instructions.js";
import { TYPES } from "./types.js";

/** Every operator, declared once: the generator checks expressions against this table, and the runtime runs it. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map(
  Object.entries({ ...ARITHMETIC, ...TYPES, ...INSTRUCTIONS, ...UNIFORMITY, ...ANALYSIS }),
);
