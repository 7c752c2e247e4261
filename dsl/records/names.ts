/** The two orders in which LLVM lists records. */
import { toBytes } from "../values/utf8.js";

interface Named {
  readonly name: string;
}

export function sortedByName<T extends Named>(items: Iterable<T>): T[] {
  const keyed = Array.from(items, (item) => ({ key: toBytes(item.name), item }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** Runs of digits compare by length first, so `R2` comes before `R10`. */
export function compareNumerically({ name: a }: Named, { name: b }: Named): number {
  const digitsAt = (text: string, index: number): number => {
    let end = index;
    while (text[end] >= "0" && text[end] <= "9") end++;
    return end - index;
  };
  for (let index = 0; index < a.length && index < b.length; index++) {
    const [mine, theirs] = [digitsAt(a, index), digitsAt(b, index)];
    if (mine > 0 && theirs > 0 && mine !== theirs) return mine - theirs;
    if (a[index] !== b[index]) return a[index] < b[index] ? -1 : 1;
  }
  return a.length - b.length;
}
