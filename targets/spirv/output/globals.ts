/** Global variables and their initializers, declared from the embedded IR when they are first needed. */
import { ir, MirError } from "tdsel/runtime";
import type { Source, SourceVariable } from "../types/source.js";
import { privateLinkages, storageClassOf } from "../tables.js";
import { expressible, type Type } from "../types/type.js";
import { quoted } from "./literals.js";
import type { Registry } from "./registry.js";

export interface Variable {
  readonly id: string;
  readonly type: Type;
  /** Its own id, and those of the variables whose addresses it holds at any remove. */
  readonly reaches: ReadonlySet<string>;
}

export class Globals {
  /** Null while a variable's initializer is being declared. */
  private readonly declared = new Map<string, Variable | null>();

  constructor(
    private readonly registry: Registry,
    private readonly source: Source,
  ) {}

  /** Other modules may need these, even if no function here does. */
  declareExported(): void {
    for (const symbol of this.source.variableSymbols()) {
      if (/^@(?:llvm\.|__spirv_)/.test(symbol)) continue;
      if (linkageOf(this.source.variable(symbol)) === "Export") this.variable(symbol);
    }
  }

  variable(symbol: string): Variable {
    const name = ir.nameOf(symbol);
    let variable = this.declared.get(name);
    if (variable === null) throw unsupported(symbol, "its initializer refers back to it");
    if (!variable) {
      this.declared.set(name, null);
      this.declared.set(name, (variable = this.declare(symbol, this.source.variable(symbol))));
    }
    return variable;
  }

  private declare(symbol: string, variable: SourceVariable): Variable {
    const { registry, source } = this;
    const { initializer, builtIn, space } = variable;
    const storageClass = registry.storageClass(space);
    if (storageClass === "Function" || storageClass === "Generic")
      throw unsupported(symbol, `a global variable cannot be in address space ${space}`);
    const type = source.pointerToStorage(variable.type, space);
    const id = registry.newId(builtIn ?? ir.nameOf(symbol));
    const reaches = new Set([id]);
    const operands = [registry.type(type), storageClass];
    if (initializer && initializer.kind !== "undef") {
      if (storageClass === "Workgroup") throw unsupported(symbol, "local memory cannot have an initializer");
      operands.push(this.constant(this.stored(symbol, initializer), reaches));
    } else if (initializer && storageClass === "UniformConstant") {
      operands.push(registry.constant("OpConstantNull", source.storageOf(variable.type)));
    }
    registry.declarations.push(`${id} = ${registry.opcode("OpVariable")} ${operands.join(" ")}`);
    registry.names.push(`OpName ${id} ${quoted(ir.nameOf(symbol))}`);
    if (builtIn) registry.decorate(id, "BuiltIn", registry.enumerant("BuiltIn", builtIn));
    else registry.decorate(id, "Alignment", Math.max(variable.align, 1));
    if (builtIn || variable.words.includes("constant")) registry.decorate(id, "Constant");
    const linkage = linkageOf(variable);
    if (linkage)
      registry.decorate(id, "LinkageAttributes", quoted(ir.nameOf(symbol)), registry.enumerant("LinkageType", linkage));
    return { id, type, reaches };
  }

  /** An initializer of a type that SPIR-V lacks is spelt out in bytes. */
  private stored(symbol: string, constant: ir.Constant): ir.Constant {
    const { layout } = this.source;
    const type = this.source.storageOf(constant.type);
    if (type.text === expressible(constant.type).text) return constant;
    if (constant.kind === "null") return { kind: "null", type };
    const bytes = new Uint8Array(layout.sizeOf(type));
    if (!ir.storeConstant(constant, bytes, 0, layout))
      throw unsupported(symbol, `SPIR-V has no type ${constant.type.text}, and the initializer is not plain bytes`);
    return { kind: "composite", type, parts: [...bytes].map(ir.byteConstant) };
  }

  private constant(constant: ir.Constant, reaches: Set<string>): string {
    const { registry } = this;
    const type = expressible(constant.type);
    switch (constant.kind) {
      case "null":
      case "undef":
        return registry.constant("OpConstantNull", type);
      case "number": {
        if (type.kind !== "pointer") return registry.number(type, constant.bits);
        return this.computed(type, "ConvertUToPtr", registry.number(this.offsetType, constant.bits));
      }
      case "composite": {
        const parts = constant.parts.map((part) => this.constant(part, reaches));
        return registry.constant(
          holdsAddress(constant) ? "OpSpecConstantComposite" : "OpConstantComposite",
          type,
          parts,
        );
      }
      case "address":
        return this.address(this.variable(constant.global), constant.offset, type, reaches);
    }
  }

  private address(variable: Variable, offset: bigint, type: Type, reaches: Set<string>): string {
    for (const id of variable.reaches) reaches.add(id);
    const space = variable.type.kind === "pointer" ? variable.type.space : 0;
    let { id, type: current } = variable;
    const castTo = (wanted: Type): void => {
      if (wanted.text !== current.text) id = this.computed((current = wanted), "Bitcast", id);
    };
    if (offset !== 0n) {
      castTo(ir.pointerType(ir.BYTE, space));
      id = this.computed(current, "PtrAccessChain", id, this.registry.number(this.offsetType, offset));
    }
    if (type.kind !== "pointer") return this.computed(type, "ConvertPtrToU", id);
    castTo(ir.pointerType(type.pointee, space));
    if (type.space === space) return id;
    if (storageClassOf(type.space) === "Generic") return this.computed(type, "PtrCastToGeneric", id);
    return this.computed(type, "ConvertUToPtr", this.computed(this.offsetType, "ConvertPtrToU", id));
  }

  private get offsetType(): Type {
    return ir.intType(this.source.layout.pointerBits());
  }

  private computed(type: Type, operation: string, ...operands: string[]): string {
    return this.registry.constant("OpSpecConstantOp", type, [operation, ...operands]);
  }
}

function holdsAddress(constant: ir.Constant): boolean {
  if (constant.kind === "composite") return constant.parts.some(holdsAddress);
  return constant.kind === "address" || (constant.kind === "number" && constant.type.kind === "pointer");
}

function linkageOf({ initializer, words, space }: SourceVariable): string | undefined {
  if (!initializer) return "Import";
  const isPrivate = privateLinkages.some(({ Word }) => words.includes(Word));
  return isPrivate || storageClassOf(space) === "Workgroup" ? undefined : "Export";
}

function unsupported(symbol: string, why: string): MirError {
  return new MirError("unsupported-global", `cannot declare ${symbol}: ${why}`);
}
