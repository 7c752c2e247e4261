/**
 * One value for equal short lists of records. Descriptions repeat a few such lists very often, and each copy
 * that a record kept would be moved twice by the garbage collector.
 */
import { hashValues } from "./identity.js";
import type { Type } from "./types.js";
import { type ListValue, listValue, type Value } from "./value.js";

const LONGEST = 24;
/** A cache: a list gives way to the next one with its place. */
const PLACES = 1 << 14;

export class SharedLists {
  private readonly lists = new Array<ListValue | undefined>(PLACES).fill(undefined);

  /** As `listValue`, without spans. */
  of(type: Type, items: readonly Value[]): ListValue {
    const count = items.length;
    if (count === 0 || count > LONGEST || items[0].kind !== "def") return listValue(type, items);
    const hash = hashValues(items);
    const place = (hash ^ (hash >> 15)) & (PLACES - 1);
    const known = this.lists[place];
    if (known !== undefined && known.small === hash && known.type === type && known.items.length === count) {
      let index = 0;
      while (index < count && known.items[index] === items[index]) index++;
      if (index === count) return known;
    }
    const list = listValue(type, items);
    list.small = hash;
    return (this.lists[place] = list);
  }
}
