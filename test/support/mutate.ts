import type { Random } from "./random.js";

/** Damages a text as an editor's slip or a cut-off file would: a few tokens or lines dropped, doubled or exchanged. */
export function mutate(text: string, random: Random, oddities: readonly string[]): string {
  for (let left = 1 + random.below(2); left > 0; left--) {
    const parts = random.chance(0.25) ? text.split(/(?<=\n)/) : (text.match(/\w+|\s+|[^]/g) ?? [""]);
    const at = random.below(parts.length);
    const alike = parts.filter((part) => /^\d/.test(part) === /^\d/.test(parts[at]) && part[0] === parts[at][0]);
    const edits = [
      () => parts.splice(at, 1),
      () => parts.splice(at, 0, parts[at]),
      () => (parts[at] = random.pick(parts)),
      () => (parts[at] = random.pick(alike)),
      () => (parts[at] = random.pick(oddities)),
      () => parts.splice(at, 0, random.pick(oddities)),
    ];
    if (random.chance(0.03)) parts.length = at;
    else random.pick(edits)();
    text = parts.join("");
  }
  return text;
}
