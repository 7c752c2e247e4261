/** The known name that is nearest to a misspelt one, if any is near enough to be worth suggesting. */
export function didYouMean(name: string, known: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bound = Math.min(Math.floor((name.length + 1) / 3), 4) + 1;
  for (const candidate of known) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bound) continue;
    const edits = distance(wanted, candidate.toLowerCase(), bound);
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** Insertions, deletions, substitutions and swaps of neighbours; gives up with `bound` once it is reached. */
function distance(a: string, b: string, bound: number): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      let edits = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) edits = Math.min(edits, twoBack[j - 2] + 1);
      row.push(edits);
      least = Math.min(least, edits);
    }
    if (least >= bound) return bound;
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length];
}
