/** Reads types from one line of LLVM's IR. */
import { MirError } from "tdsel/runtime";
import * as types from "../types/type.js";
import type { Type } from "../types/type.js";

const TOKEN = /\s*([@%!c]?"[^"]*"|[@%!#]?[\w.$+-]+|\S)/y;
const TYPED_POINTER = "$TypedPointerType";
/** SPIR-V's own limit for structs. */
const MAX_DEPTH = 255;

export class Scanner {
  /** The next token; empty at the end. */
  next = "";
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly namedType: (name: string) => Type,
  ) {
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

  /** An opaque `ptr` points to bytes. */
  type(): Type {
    let type = this.nested(() => this.baseType());
    while (this.next === "*" || this.next === "addrspace") {
      type = types.pointerType(type, this.addressSpace());
      this.expect("*");
    }
    return type;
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

  private nested<Item>(read: () => Item): Item {
    if (++this.depth > 2 * MAX_DEPTH) throw this.error(`at most ${MAX_DEPTH} levels of nesting`);
    const item = read();
    this.depth--;
    return item;
  }

  private baseType(): Type {
    if (/^i[1-9]\d*$/.test(this.next)) return types.intType(Number(this.take().slice(1)));
    if (this.next[0] === "%") return this.namedType(this.take());
    const floatBits = types.FLOAT_BITS.get(this.next);
    if (floatBits && this.take()) return types.floatType(floatBits);
    if (this.accept("void")) return types.VOID;
    if (this.accept("ptr")) return types.pointerType(types.BYTE, this.addressSpace());
    if (this.accept("{")) return this.struct(false);
    if (this.accept("[")) return types.arrayType(...this.sequence("]"));
    if (this.accept("<")) return this.accept("{") ? this.struct(true) : types.vectorType(...this.sequence(">"));
    if (this.next === "target" || this.next === "typedptr") return this.extensionType();
    throw this.error("a type that SPIR-V can hold");
  }

  private struct(isPacked: boolean): Type {
    const members = this.list("}", () => this.type());
    if (isPacked) this.expect(">");
    return types.structType(members, isPacked);
  }

  private sequence(close: string): [count: number, element: Type] {
    const count = this.integer();
    this.expect("x");
    const element = this.type();
    this.expect(close);
    return [count, element];
  }

  private extensionType(): Type {
    const isTarget = this.take() === "target";
    this.expect("(");
    const name = isTarget ? this.take().replaceAll(/^"spirv\.|"/g, "") : TYPED_POINTER;
    this.accept(",");
    const parameters = this.list(")", () => (/^\d/.test(this.next) ? this.integer() : this.type()));
    if (name !== TYPED_POINTER) return types.handleType(name === "SignedImage" ? "Image" : name, parameters);
    const [pointee, space] = parameters;
    if (typeof pointee !== "object" || typeof space !== "number") throw this.error("a type and an address space");
    return types.pointerType(pointee, space);
  }
}
