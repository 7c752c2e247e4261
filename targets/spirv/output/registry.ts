/**
 * The module's ids, types and constants. Each type and constant is declared once, after what it refers to, and brings
 * the capabilities and extensions that the description gives it.
 */
import type { ir } from "tdsel/runtime";
import { MirError } from "tdsel/runtime";
import { enumerant, instruction, storageClassOf, typeNeeds, type Needs } from "../tables.js";
import { existsAsValue, laneOf, WORD, type Type } from "../types/type.js";
import { hexFloat } from "./literals.js";

/** A word of a SPIR-V instruction counts its words in 16 bits, and a composite has three besides its parts. */
const MAX_PARTS = 0xffff - 3;
const MAX_HINT_LENGTH = 40;

export class Registry {
  readonly capabilities = new Set<string>();
  readonly extensions = new Set<string>();
  readonly names: string[] = [];
  readonly annotations = new Set<string>();
  /** Types, constants and global variables. */
  readonly declarations: string[] = [];
  private readonly ids = new Map<string, string>();
  private readonly taken = new Map<string, number>();
  private readonly declaredLanes = new Set<string>();
  private readonly computedLanes = new Set<string>();
  private count = 0;

  newId(hint = ""): string {
    const name = hint.replaceAll(/[\W_]+/g, "_").replaceAll(/^[\d_]+|_$/g, "");
    if (name === "") return `%${++this.count}`;
    const short = name.slice(0, MAX_HINT_LENGTH).replace(/_$/, "");
    const uses = this.taken.get(short) ?? 0;
    this.taken.set(short, uses + 1);
    return uses === 0 ? `%${short}` : `%${short}__${uses}`;
  }

  need({ Capabilities, Extensions }: Needs): void {
    for (const name of Capabilities) this.capabilities.add(name);
    for (const name of Extensions) this.extensions.add(name);
  }

  /** Spells an instruction of the description. */
  opcode(name: string): string {
    const row = instruction(name);
    this.need(row);
    return row.Spelling;
  }

  /** Spells one of an operand kind's named values. */
  enumerant(kind: string, value: number | string): string {
    const row = enumerant(kind, value);
    this.need(row);
    return row.Name;
  }

  decorate(id: string, decoration: string, ...operands: (string | number)[]): void {
    this.annotations.add(["OpDecorate", id, this.enumerant("Decoration", decoration), ...operands].join(" "));
  }

  storageClass(addressSpace: number): string {
    return this.enumerant("StorageClass", storageClassOf(addressSpace));
  }

  /** The type of a value, as opposed to one that is only pointed to. */
  valueType(type: Type): string {
    this.computedLanes.add(laneOf(type).text);
    return this.type(type);
  }

  type(type: Type): string {
    let id = this.ids.get(type.text);
    if (id) return id;
    if (!existsAsValue(type)) throw new MirError("unsupported-type", `SPIR-V has no type ${type.text}`);
    id = this.declare(type.text, hintFor(type), this.spell(type));
    if (type.kind === "struct" && type.isPacked) this.decorate(id, "CPacked");
    this.declaredLanes.add(type.kind === "vector" ? `<${type.count}>` : type.text);
    return id;
  }

  functionType({ result, parameters }: ir.Signature): string {
    const text = [this.opcode("OpTypeFunction"), ...[result, ...parameters].map((each) => this.type(each))].join(" ");
    return this.declare(text, "fn", text);
  }

  constant(opcode: string, type: Type, operands: readonly string[] = []): string {
    if (operands.length > MAX_PARTS)
      throw new MirError("too-large", `a SPIR-V constant can have at most ${MAX_PARTS} parts, unlike ${type.text}`);
    const text = [this.opcode(opcode), this.valueType(type), ...operands].join(" ");
    const what = opcode === "OpConstant" ? operands[0].replace("-", "m") : opcode.replace(/^Op(?:Constant)?/, "");
    return this.ids.get(text) ?? this.declare(text, `${hintFor(type)}_${what.toLowerCase()}`, text);
  }

  number(type: Type, bits: bigint): string {
    if (!("bits" in type)) throw new MirError("type-clash", `a number cannot have the type ${type.text}`);
    const value = BigInt.asUintN(type.bits, bits);
    if (type.bits === 1) return this.constant(value ? "OpConstantTrue" : "OpConstantFalse", type);
    return this.constant("OpConstant", type, [type.kind === "float" ? hexFloat(value, type.bits) : String(value)]);
  }

  /** Adds what the types need, once it is known how they are used. */
  finish(): void {
    for (const row of typeNeeds) {
      if (!this.declaredLanes.has(row.Type)) continue;
      const isStoredOnly = row.StorageCapabilities.length > 0 && !this.computedLanes.has(row.Type);
      this.need(isStoredOnly ? { ...row, Capabilities: row.StorageCapabilities } : row);
    }
  }

  private declare(key: string, hint: string, text: string): string {
    let id = this.ids.get(key);
    if (!id) {
      this.ids.set(key, (id = this.newId(hint)));
      this.declarations.push(`${id} = ${text}`);
    }
    return id;
  }

  private spell(type: Type): string {
    const text = (name: string, ...operands: (string | number)[]): string =>
      [this.opcode(`OpType${name}`), ...operands].join(" ");
    switch (type.kind) {
      case "void":
        return text("Void");
      case "int":
        return type.bits === 1 ? text("Bool") : text("Int", type.bits, 0);
      case "float":
        return text("Float", type.bits);
      case "vector":
        return text("Vector", this.type(type.element), type.count);
      case "array":
        return text("Array", this.type(type.element), this.arrayLength(type.count));
      case "struct":
        return text("Struct", ...type.members.map((member) => this.type(member)));
      case "pointer":
        return text("Pointer", this.storageClass(type.space), this.type(type.pointee));
      case "handle": {
        const kinds = instruction(`OpType${type.name}`).Operands;
        const operands = type.parameters.map((item, index) =>
          typeof item !== "number"
            ? this.type(item)
            : kinds[index] === "Literal"
              ? item
              : this.enumerant(kinds[index], item),
        );
        return text(type.name, ...operands);
      }
    }
  }

  private arrayLength(count: number): string {
    if (count >= 2 ** 32) throw new MirError("too-large", `an array of ${count} elements is too long`);
    return this.number(WORD, BigInt(count));
  }
}

function hintFor(type: Type): string {
  switch (type.kind) {
    case "vector":
    case "array":
      return `${type.kind[0]}${type.count}${hintFor(type.element)}`;
    case "pointer":
      return `p${type.space}${hintFor(type.pointee)}`;
    case "handle":
      return type.name.toLowerCase();
    default:
      return type.kind === "struct" ? "struct" : type.text;
  }
}
