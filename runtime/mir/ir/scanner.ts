/** The tokens of one line of LLVM's IR. */
import { MirError } from "../errors.js";

const TOKEN = /\s*([@%!c]?"[^"]*"|[@%!#]?[\w.$+-]+|\S)/y;
const MAX_DEPTH = 255;

export class Scanner {
  /** The next token; empty at the end. */
  next = "";
  private at = 0;
  private depth = 0;

  constructor(private readonly text: string) {
    this.take();
  }

  take(): string {
    const taken = this.next;
    TOKEN.lastIndex = this.at;
    const match = TOKEN.exec(this.text);
    this.next = match?.[1] ?? "";
    if (match) this.at = TOKEN.lastIndex;
    return taken;
  }

  accept(token: string): boolean {
    return this.next === token && this.take() !== "";
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.error(`'${token}'`);
  }

  integer(): number {
    if (!/^\d+$/.test(this.next)) throw this.error("a number");
    return Number(this.take());
  }

  /** Items separated by commas, and the token that closes them. */
  list<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(close)) {
      if (items.length > 0) this.expect(",");
      items.push(this.nested(item));
    }
    return items;
  }

  /** Passes over one token, or over a whole bracket. */
  skip(): void {
    let depth = 0;
    do {
      if (this.next === "") throw this.error("more");
      const token = this.take();
      depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    } while (depth > 0);
  }

  addressSpace(): number {
    if (!this.accept("addrspace")) return 0;
    this.expect("(");
    const space = this.integer();
    this.expect(")");
    return space;
  }

  error(wanted: string): MirError {
    const around = this.text.slice(Math.max(0, this.at - 60), this.at + 20).trim();
    const message = `expected ${wanted} but found '${this.next}' in the IR, near: ${around}`;
    return Object.assign(new MirError("unsupported-ir", message), { near: around });
  }

  nested<Item>(read: () => Item): Item {
    if (++this.depth > 2 * MAX_DEPTH) throw this.error(`at most ${MAX_DEPTH} levels of nesting`);
    const item = read();
    this.depth--;
    return item;
  }
}
