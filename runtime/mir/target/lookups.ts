/** A description's searchable tables, and the search that the code generated from them uses. */

export type LookupCell = string | number | boolean | readonly LookupCell[];

export interface LookupEnum {
  readonly name: string;
  readonly members: readonly (readonly [name: string, value: number])[];
}

export interface LookupIndex {
  readonly name: string;
  readonly key: readonly string[];
  readonly findsAll: boolean;
}

export interface LookupTable {
  readonly name: string;
  /** With their types in TypeScript. */
  readonly fields: readonly (readonly [name: string, type: string])[];
  readonly rows: readonly (readonly LookupCell[])[];
  readonly indexes: readonly LookupIndex[];
}

export interface Lookups {
  readonly enums: readonly LookupEnum[];
  readonly tables: readonly LookupTable[];
}

/** A function from the values of the fields `key` to the rows that have them. The index is built on first use. */
export function indexBy<Row>(
  rows: readonly Row[],
  key: readonly (keyof Row)[],
): (...values: unknown[]) => readonly Row[] {
  let index: Map<unknown, Row[]> | undefined;
  const joined = (values: readonly unknown[]): unknown => (values.length === 1 ? values[0] : JSON.stringify(values));
  return (...values) => {
    if (!index) {
      index = new Map();
      for (const row of rows) {
        const at = joined(key.map((field) => row[field]));
        if (!index.get(at)?.push(row)) index.set(at, [row]);
      }
    }
    return index.get(joined(values)) ?? [];
  };
}
