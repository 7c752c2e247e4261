/** The embedded IR as llc leaves it for SPIR-V: with typed pointers, and with types in metadata. */
import { ir, MirError, type MachineModule } from "tdsel/runtime";
import { llcIntrinsics, typeAliases } from "../tables.js";
import { existsAsValue, existsInMemory, expressible, laneOf, type Type } from "./type.js";

export interface SourceVariable extends ir.Variable {
  /** The `BuiltIn` that its name stands for. */
  readonly builtIn?: string;
}

/** A call that passes a type as metadata. */
export interface TypeCall {
  readonly intrinsic: string;
  readonly type: Type;
}

const STATING_TYPES = llcIntrinsics.filter(({ States }) => States).map(({ Name }) => Name.replaceAll(".", "\\."));
const TYPE_CALL = new RegExp(String.raw`@(${STATING_TYPES.join("|")})\b.*?, metadata (.*)`, "g");

export function sourceOfModule(module: MachineModule): Source {
  return new Source(module);
}

export class Source extends ir.Reader {
  /** A handle's name is what follows `OpType`. */
  override extensionType(spelt: string, parameters: readonly (Type | number)[]): Type {
    const plain = spelt.replace(/^spirv\./, "");
    const name = typeAliases.find(({ Name }) => Name === plain)?.Means ?? plain;
    if (name !== "Pointer") return ir.handleType(name, parameters);
    const [pointee, space] = parameters;
    if (typeof pointee === "object" && typeof space === "number") return ir.pointerType(pointee, space);
    throw new MirError("unsupported-ir", `${spelt} needs a type and an address space`);
  }

  override function(symbol: string): ir.FunctionHead {
    const { result, parameters, hasFixedPointee } = super.function(symbol);
    const replaced = this.aggregatesInSignature(symbol);
    return {
      result: replaced.get(-1) ?? result,
      parameters: parameters.map((type, index) => replaced.get(index) ?? type),
      hasFixedPointee,
    };
  }

  override variable(symbol: string): SourceVariable {
    const variable = super.variable(symbol);
    const builtIn = /^@__spirv_BuiltIn(\w+)$/.exec(symbol)?.[1];
    const { type, align, words } = variable;
    // llc declares the built-ins that it adds with the type of their address.
    if (builtIn && type.kind === "pointer") return { type: type.pointee, space: type.space, align, words, builtIn };
    return { ...variable, builtIn };
  }

  /** In the order of the function's text. */
  typeCalls(functionName: string): TypeCall[] {
    return Array.from(this.module.bodyText(functionName).matchAll(TYPE_CALL), ([, intrinsic, rest]) => {
      const type = this.type(rest);
      const lane = laneOf(type);
      // MIR would take it for the float of the same width.
      if (lane.kind === "float" && !existsAsValue(lane))
        throw new MirError("unsupported-type", `SPIR-V has no type ${lane.text}`);
      return { intrinsic, type };
    });
  }

  /** What a variable of this type is declared as: itself, or as many bytes if SPIR-V lacks it. */
  storageOf(type: Type): Type {
    const stored = expressible(type);
    return existsInMemory(stored) ? stored : ir.arrayType(Math.max(1, this.layout.sizeOf(type)), ir.BYTE);
  }

  pointerToStorage(type: Type, space: number): Type {
    return ir.pointerType(this.storageOf(type), space);
  }

  /** llc writes `i32` for an aggregate parameter or result (position -1), and keeps the type in metadata. */
  private aggregatesInSignature(symbol: string): Map<number, Type> {
    const [entry] = this.metadata.about("!spv.cloned_funcs", symbol);
    const rows = this.metadata.nodesIn(entry ?? "").map((inside) => /^i32 (-?\d+), (.*)/.exec(inside));
    return new Map(rows.flatMap((row) => (row ? [[Number(row[1]), this.type(row[2])]] : [])));
  }
}
