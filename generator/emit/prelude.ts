/** The rules that a description takes unchanged from the prelude are imported from `tdsel/prelude`. */
import { createHash } from "node:crypto";
import type { TargetTables } from "../../runtime/mir/index.js";
import type { ModuleWriter } from "./module-writer.js";

export const PRELUDE = "tdsel/prelude";

export function versionOf(prelude: TargetTables): string {
  return createHash("sha256").update(JSON.stringify(prelude)).digest("hex").slice(0, 16);
}

/** The items, with a spread of the prelude's list `path` in place of each run of them that it has in the same order. */
export function withPrelude<Item extends object>(
  writer: ModuleWriter,
  path: string,
  items: readonly Item[],
  shared: readonly Item[],
  keyOf: (item: Item) => string = JSON.stringify,
): (Item | string)[] {
  const positions = new Map(shared.map((item, position) => [keyOf(item), position]));
  const found = items.map((item) => positions.get(keyOf(item)));
  const result: (Item | string)[] = [];
  for (let at = 0; at < items.length;) {
    const first = found[at];
    if (first === undefined) {
      result.push(items[at++]);
      continue;
    }
    let end = first;
    while (found[at] === end) [at, end] = [at + 1, end + 1];
    const part = end - first === shared.length ? "" : `.slice(${first}, ${end})`;
    result.push(`...${writer.use("prelude", PRELUDE)}.${path}${part}`);
  }
  return result;
}
