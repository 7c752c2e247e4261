/** What the target reads from the LLVM IR that a MIR file embeds, since the MIR itself has lost it. */
import { MirError, type MachineModule } from "tdsel/runtime";
import { llcIntrinsics } from "../tables.js";
import { Layout } from "../types/layout.js";
import { BYTE, pointerType, type Signature, type Type } from "../types/type.js";
import { readConstant, type Constant } from "./constants.js";
import { Metadata } from "./metadata.js";
import { Scanner } from "./scanner.js";

export interface SourceFunction extends Signature {
  /** For each parameter, whether `byval` or the like fixes what it points to. */
  readonly hasFixedPointee: readonly boolean[];
  /** The line that defines or declares it. */
  readonly head: string;
  /** Empty for a declaration. */
  readonly body: string;
}

export interface SourceVariable {
  readonly type: Type;
  readonly space: number;
  readonly align: number;
  /** Its linkage and the like, ending in `global` or `constant`. */
  readonly words: readonly string[];
  readonly initializer?: Constant;
  /** The `BuiltIn` that its name stands for. */
  readonly builtIn?: string;
}

/** A call that passes a type as metadata. */
export interface TypeCall {
  readonly intrinsic: string;
  readonly type: Type;
}

const NAME = String.raw`(?:"[^"]*"|[\w.$-]+)`;
const STATING_TYPES = llcIntrinsics.filter(({ States }) => States).map(({ Name }) => Name.replaceAll(".", "\\."));
const TYPE_CALL = new RegExp(String.raw`@(${STATING_TYPES.join("|")})\b.*?, metadata (.*)`, "g");
const RESULT_START = /(?<=\s)(?:(?:void|ptr|half|bfloat|float|double|fp128|i\d+|target)\b|[%<[{])/;

export function sourceOfModule(module: MachineModule): Source {
  return new Source(module);
}

export class Source {
  readonly layout: Layout;
  readonly metadata: Metadata;
  /** The named types that are being read. */
  private readonly open = new Set<string>();
  /** By the line that heads each. */
  private readonly bodies: Map<string, string>;
  private readonly parsed = new Map<string, Type>();
  private readonly variables = new Map<string, SourceVariable>();

  constructor(private readonly module: MachineModule) {
    this.layout = new Layout(/^ *target datalayout = ".*\bp:32:/m.test(module.outline) ? 32 : 64);
    this.metadata = new Metadata(module);
    const definitions = module.ir.matchAll(/^( *define .*)([^]*?)(?=^ *(?:\}$|define )|(?![^]))/gm);
    this.bodies = new Map(Array.from(definitions, ([, head, body]) => [head, body]));
  }

  type(text: string): Type {
    let type = this.parsed.get(text);
    if (!type) this.parsed.set(text, (type = this.scanner(text).type()));
    return type;
  }

  function(symbol: string): SourceFunction {
    const head = this.declaration(symbol).text;
    const open = new RegExp(String.raw`@${NAME}\(`).exec(head);
    if (!open || !/^ *de(?:fine|clare) /.test(head)) throw new MirError("unsupported-ir", `${symbol} is no function`);
    const lead = head.slice(0, open.index).replaceAll(/!\S+|\b(?:range|nofpclass)\(.*?\)/g, "");
    const scanner = this.scanner(head.slice(open.index + open[0].length));
    const parameters = scanner.list(")", () => readParameter(scanner));
    const replaced = this.aggregatesInSignature(symbol);
    return {
      head,
      body: this.bodies.get(head) ?? "",
      result: replaced.get(-1) ?? this.type(lead.slice(lead.search(RESULT_START))),
      parameters: parameters.map(({ type }, index) => replaced.get(index) ?? type),
      hasFixedPointee: parameters.map(({ isFixed }) => isFixed),
    };
  }

  /** In the order of the function's text. */
  typeCalls({ body }: SourceFunction): TypeCall[] {
    return [...body.matchAll(TYPE_CALL)].map(([, intrinsic, rest]) => ({ intrinsic, type: this.type(rest) }));
  }

  /** Every global variable's symbol. */
  variableSymbols(): string[] {
    return this.module.outline.match(new RegExp(String.raw`(?<=^ *)@${NAME}(?= = )`, "gm")) ?? [];
  }

  variable(symbol: string): SourceVariable {
    let variable = this.variables.get(symbol);
    if (!variable) this.variables.set(symbol, (variable = this.readVariable(symbol)));
    return variable;
  }

  /** llc writes `i32` for an aggregate parameter or result (position -1), and keeps the type in metadata. */
  private aggregatesInSignature(symbol: string): Map<number, Type> {
    const [entry] = this.metadata.about("!spv.cloned_funcs", symbol);
    const rows = this.metadata.nodesIn(entry ?? "").map((inside) => /^i32 (-?\d+), (.*)/.exec(inside));
    return new Map(rows.flatMap((row) => (row ? [[Number(row[1]), this.type(row[2])]] : [])));
  }

  private readVariable(symbol: string): SourceVariable {
    const { text } = this.declaration(symbol);
    const scanner = this.scanner(text);
    if (scanner.take()[0] !== "@")
      throw new MirError("unsupported-ir", `the address of the function ${symbol} is taken, which SPIR-V forbids`);
    const words: string[] = [];
    let space = 0;
    while (!/^(?:global|constant)$/.test(words.at(-1) ?? "")) {
      if (scanner.next === "" || scanner.next === "alias") throw scanner.error("a variable");
      if (scanner.next === "addrspace") space = scanner.addressSpace();
      else words.push(scanner.take());
    }
    const type = scanner.type();
    const isDeclaration = words.includes("external") || words.includes("extern_weak");
    const initializer = isDeclaration ? undefined : readConstant(scanner, this.layout, type);
    let align = this.layout.alignOf(type);
    while (scanner.next !== "") if (scanner.take() === "align") align = scanner.integer();
    const builtIn = /^@__spirv_BuiltIn(\w+)$/.exec(symbol)?.[1];
    // llc declares the built-ins that it adds with the type of their address.
    if (builtIn && type.kind === "pointer") return { type: type.pointee, space: type.space, align, words, builtIn };
    return { type, space, align, words, initializer, builtIn };
  }

  private declaration(symbol: string): { text: string } {
    const found = this.module.global(symbol);
    if (!found) throw new MirError("missing-ir", `the embedded IR lacks ${symbol}; SPIR-V needs it for the types`);
    return found;
  }

  private scanner(text: string): Scanner {
    return new Scanner(text, (name) => {
      const definition = this.open.has(name) ? undefined : this.module.definition(name);
      if (definition === undefined) throw new MirError("unsupported-ir", `the type ${name} is undefined or recursive`);
      this.open.add(name);
      const type = definition === "opaque" ? BYTE : this.type(definition);
      this.open.delete(name);
      return type;
    });
  }
}

function readParameter(scanner: Scanner): { type: Type; isFixed: boolean } {
  let type = scanner.type();
  let isFixed = false;
  while (scanner.next !== "," && scanner.next !== ")") {
    if (type.kind === "pointer" && ["byval", "byref", "sret"].some((word) => scanner.accept(word))) {
      scanner.expect("(");
      type = pointerType(scanner.type(), type.space);
      scanner.expect(")");
      isFixed = true;
    } else {
      scanner.skip();
    }
  }
  return { type, isFixed };
}
