/** Reads types from one line of LLVM's IR. */
import { FLOAT_WIDTHS } from "../float-text.js";
import { Scanner } from "./scanner.js";
import { arrayType, BYTE, intType, pointerType, structType, type Type, vectorType, VOID } from "./types.js";

/** What the names in a type stand for. */
export interface TypeNames {
  /** For `%pair`. */
  namedType(name: string): Type;
  /** For `target("name", ...)`; `typedptr(...)` has the name `typedptr`. */
  extensionType(name: string, parameters: readonly (Type | number)[]): Type;
}

export class TypeScanner extends Scanner {
  constructor(
    text: string,
    private readonly names: TypeNames,
  ) {
    super(text);
  }

  type(): Type {
    let type = this.nested(() => this.baseType());
    while (this.next === "*" || this.next === "addrspace") {
      type = pointerType(type, this.addressSpace());
      this.expect("*");
    }
    return type;
  }

  private baseType(): Type {
    if (/^i[1-9]\d*$/.test(this.next)) return intType(Number(this.take().slice(1)));
    if (this.next[0] === "%") return this.names.namedType(this.take());
    const floatBits = FLOAT_WIDTHS.get(this.next);
    if (floatBits) return { kind: "float", bits: floatBits, text: this.take() };
    if (this.accept("void")) return VOID;
    if (this.accept("ptr")) return pointerType(BYTE, this.addressSpace());
    if (this.accept("{")) return this.struct(false);
    if (this.accept("[")) return arrayType(...this.sequence("]"));
    if (this.accept("<")) return this.accept("{") ? this.struct(true) : vectorType(...this.sequence(">"));
    if (this.next === "target" || this.next === "typedptr") return this.extensionType();
    throw this.error("a type");
  }

  private struct(isPacked: boolean): Type {
    const members = this.list("}", () => this.type());
    if (isPacked) this.expect(">");
    return structType(members, isPacked);
  }

  private sequence(close: string): [count: number, element: Type] {
    const count = this.integer();
    this.expect("x");
    const element = this.type();
    this.expect(close);
    return [count, element];
  }

  private extensionType(): Type {
    const keyword = this.take();
    this.expect("(");
    const name = keyword === "target" ? this.take().replaceAll('"', "") : keyword;
    this.accept(",");
    const parameters = this.list(")", () => (/^\d/.test(this.next) ? this.integer() : this.type()));
    return this.names.extensionType(name, parameters);
  }
}
