/**
 * Searches without backtracking, by following the set of all positions that each part of the pattern can reach.
 * It is for patterns such as `(a*)*b`, on which JavaScript's own engine takes exponential time.
 */

type Step = (text: string, from: ReadonlySet<number>) => ReadonlySet<number>;

const PIECE = /\[(?:\\[^]|[^\]\\])*\]|\\[^]|\{\d+(?:,\d*)?\}|[^]/g;

/** `source` is a valid JavaScript pattern with only plain groups and no back-reference. */
export function searchBySets(source: string): (text: string) => boolean {
  const step = alternatives((source.match(PIECE) ?? []).reverse());
  return (text) => step(text, new Set(Array.from({ length: text.length + 1 }, (_, start) => start))).size > 0;
}

/** `pieces` is a stack; this takes them up to the closing parenthesis. */
function alternatives(pieces: string[]): Step {
  const branches: Step[][] = [[]];
  for (let piece = pieces.pop(); piece !== undefined && piece !== ")"; piece = pieces.pop()) {
    const steps = branches[branches.length - 1];
    const counts = /^\{(\d+)(,?)(\d*)\}$/.exec({ "*": "{0,}", "+": "{1,}", "?": "{0,1}" }[piece] ?? piece);
    if (piece === "|") branches.push([]);
    else if (counts === null) steps.push(piece === "(" ? alternatives(pieces) : single(piece));
    else
      steps.push(
        repeated(steps.pop() as Step, Number(counts[1]), Number(counts[2] ? counts[3] || Infinity : counts[1])),
      );
  }
  return (text, from) => new Set(branches.flatMap((steps) => [...steps.reduce((at, step) => step(text, at), from)]));
}

function single(piece: string): Step {
  const regex = new RegExp(piece, "sy");
  return (text, from) => {
    const reached = new Set<number>();
    for (regex.lastIndex of from) if (regex.test(text)) reached.add(regex.lastIndex);
    return reached;
  };
}

function repeated(step: Step, least: number, most: number): Step {
  return (text, from) => {
    // After more rounds than there are characters, the set no longer changes.
    for (let round = 0; round < Math.min(least, text.length + 1); round++) from = step(text, from);
    const reached = new Set(from);
    for (let round = least; round < most && from.size > 0; round++) {
      from = new Set([...step(text, from)].filter((position) => !reached.has(position)));
      for (const position of from) reached.add(position);
    }
    return reached;
  };
}
