import { MirError, TABLE_FORMAT, Target, type TargetTables } from "../mir/index.js";
import { OPERATORS } from "../passes/operators.js";

/** Joins generated tables with the functions that they name. */
export function defineTarget(tables: TargetTables, hooks: object = {}): Target {
  if (tables.format !== TABLE_FORMAT) {
    throw new MirError(
      "table-format",
      `the target '${tables.name}' has tables of format ${tables.format}, but this runtime reads format ` +
        `${TABLE_FORMAT}; run 'tdsel generate' again with this version of tdsel`,
    );
  }
  return new Target(tables, hooks, OPERATORS);
}
