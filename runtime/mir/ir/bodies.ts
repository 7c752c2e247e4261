/** The bodies of the embedded IR's functions. MIR lists its functions in nearly the same order, so few are held. */
import { GLOBAL_NAME, nameOf } from "./names.js";

const HEAD = new RegExp(String.raw` *define [^@\n]*(${GLOBAL_NAME}) *\(.*\n`, "y");
const END = /^ *\} *(?:;.*)?$/m;

/** Each with all that follows it, up to the next. Most are never asked for, so no line of theirs is looked at. */
function* definitionsIn(pieces: Iterable<string>): Generator<[name: string, text: string]> {
  let open: [name: string, text: string] | undefined;
  for (const piece of pieces) {
    let start = 0;
    for (let at = piece.indexOf("define "); at >= 0; at = piece.indexOf("define ", Math.max(at + 1, start))) {
      HEAD.lastIndex = piece.lastIndexOf("\n", at) + 1;
      const head = HEAD.exec(piece);
      if (!head) continue;
      if (open) yield [open[0], open[1] + piece.slice(start, head.index)];
      open = [head[1], ""];
      start = head.index + head[0].length;
    }
    if (open) open[1] += piece.slice(start);
  }
  if (open) yield open;
}

export class IrBodies {
  private unread: Generator<[name: string, text: string]> | undefined;
  private readonly passed = new Map<string, string>();
  private latest: { readonly name: string; readonly text: string; body?: string } | undefined;

  constructor(private readonly pieces: () => Iterable<string>) {}

  of(name: string): string {
    const found = this.find(name);
    return (found.body ??= found.text.slice(0, END.exec(found.text)?.index));
  }

  /** False only if the body surely lacks the word. */
  mayMention(name: string, word: string): boolean {
    return this.find(name).text.includes(word);
  }

  /** Closes the input. */
  release(): void {
    this.unread?.return(undefined);
    this.unread = undefined;
    this.passed.clear();
  }

  /** The function must have a definition, or the search would go through the whole IR. */
  private find(name: string): { readonly text: string; body?: string } {
    if (this.latest?.name !== name) this.latest = { name, text: this.take(name) ?? this.takeAfresh(name) };
    return this.latest;
  }

  private takeAfresh(name: string): string {
    this.unread = definitionsIn(this.pieces());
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
