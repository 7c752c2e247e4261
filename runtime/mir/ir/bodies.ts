/** The bodies of the embedded IR's functions. MIR lists its functions in nearly the same order, so few are held. */
import { GLOBAL_NAME, nameOf } from "./names.js";

const HEAD = new RegExp(String.raw`^ *define [^@\n]*(${GLOBAL_NAME}) *\(.*\n`, "gm");
const END = /^ *\} *(?:;.*)?$|(?=^ *define )/gm;

function* bodiesIn(pieces: Iterable<string>): Generator<[name: string, body: string]> {
  let open: [name: string, body: string] | undefined;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length;) {
      const pattern = open ? END : HEAD;
      pattern.lastIndex = at;
      const match = pattern.exec(piece);
      if (open) open[1] += piece.slice(at, match?.index);
      if (!match) break;
      at = match.index + match[0].length;
      if (open) yield open;
      open = open ? undefined : [match[1], ""];
    }
  }
  if (open) yield open;
}

export class IrBodies {
  private unread: Generator<[name: string, body: string]> | undefined;
  private readonly passed = new Map<string, string>();
  private latest: { readonly name: string; readonly body: string } | undefined;

  constructor(private readonly pieces: () => Iterable<string>) {}

  /** The function must have a definition, or the search would go through the whole IR. */
  of(name: string): string {
    if (this.latest?.name !== name) this.latest = { name, body: this.take(name) ?? this.takeAfresh(name) };
    return this.latest.body;
  }

  /** Closes the input. */
  release(): void {
    this.unread?.return(undefined);
    this.unread = undefined;
    this.passed.clear();
  }

  private takeAfresh(name: string): string {
    this.unread = bodiesIn(this.pieces());
    return this.take(name) ?? "";
  }

  private take(name: string): string | undefined {
    while (!this.passed.has(name)) {
      const next = this.unread?.next();
      if (!next || next.done) return undefined;
      this.passed.set(nameOf(next.value[0]), next.value[1]);
    }
    const body = this.passed.get(name);
    this.passed.delete(name);
    return body;
  }
}
