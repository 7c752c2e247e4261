/** What a description may ask for. Each limit is far above what real targets need; the language page lists them. */
import { Failure } from "./failure.js";
import type { Span } from "./index.js";

export const LIMITS = {
  includeDepth: { most: 200, of: "nested includes" },
  includes: { most: 20_000, of: "includes" },
  syntaxDepth: { most: 256, of: "levels of nested syntax" },
  valueDepth: { most: 1_500, of: "levels of nesting in a value" },
  valueSize: { most: 16_777_216, of: "parts in a value" },
  listLength: { most: 1_048_576, of: "elements in a list" },
  stringLength: { most: 16_777_216, of: "characters in a string" },
  bitsWidth: { most: 65_536, of: "bits in a value" },
  superclasses: { most: 2_000, of: "superclasses" },
  recursion: { most: 10_000, of: "nested class instantiations" },
  records: { most: 1_000_000, of: "records" },
  multiclassRecords: { most: 100_000, of: "records in a multiclass" },
  steps: { most: 10_000_000, of: "evaluation steps in one statement" },
  errors: { most: 50, of: "errors" },
} as const;

type Limit = (typeof LIMITS)[keyof typeof LIMITS];

export function limitExceeded({ most, of }: Limit, span?: Span): Failure {
  return new Failure("limit", `more than ${most.toLocaleString("en-US")} ${of}, which is the limit`, span);
}

export function checkLimit(amount: number, limit: Limit, span?: Span): void {
  if (amount > limit.most) throw limitExceeded(limit, span);
}
