/** TableGen lets a record name itself, and expanding such a record would never end. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { DiagnosticError } from "../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../dsl/index.js";

export function selfReference({ name, span }: TdRecord): DiagnosticError {
  return errorAt("self-reference", `'${name}' is defined in terms of itself`, span);
}

export class Expansions {
  private readonly open = new Set<TdRecord>();

  /** Runs `expand`, unless the record is being expanded already. */
  of<Result>(record: TdRecord, expand: () => Result): Result {
    if (this.open.has(record)) throw selfReference(record);
    this.open.add(record);
    try {
      return expand();
    } finally {
      this.open.delete(record);
    }
  }
}
