/** Reads an expanded source as a tree of generic instructions, with operands in MIR's order and types to infer. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { asBigint, type TdRecord } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { ANY_OPERAND, bankName, checkOperandCount, INTRINSIC_OPCODES } from "../model/index.js";
import type { Description, OperandInfo, RegisterClass, Signature } from "../model/index.js";
import { BARE_SYMBOLS, NodeOpcodes, SYMBOL_OPCODES } from "./node-opcodes.js";
import { ANY, type SourceTree } from "./source-tree.js";
import { applyProfile } from "./type-profile.js";
import { reasonOf, TypeVariable, type Reason, type Relation } from "./type-variable.js";

export type Shape =
  | { readonly kind: "any" }
  | { readonly kind: "constant"; readonly isFloat: boolean }
  | { readonly kind: "literal"; readonly value: bigint }
  /** A `CondCode`, an intrinsic's name or a kind of symbol. */
  | { readonly kind: "key"; readonly key: TdRecord | string }
  | { readonly kind: "symbol"; readonly opcode: string }
  | { readonly kind: "physical"; readonly register: TdRecord }
  | {
      readonly kind: "complex";
      readonly record: TdRecord;
      readonly partNames: readonly (readonly string[])[];
      /** How many parts each of those names stands for: an operand with an `MIOperandInfo` has several. */
      readonly partWidths: readonly number[];
      /** The integer that stands in place of a part, which that part must then be. */
      readonly partValues: readonly (bigint | undefined)[];
      /** The opcodes at which it can be a pattern's root. */
      readonly roots: readonly string[];
    }
  | InstrShape;

export interface InstrShape {
  readonly kind: "instr";
  readonly signature: Signature;
  opcodes: readonly string[];
  readonly results: readonly TypeVariable[];
  readonly operands: readonly MatchNode[];
  /** The first of two operands that may be swapped, or -1. */
  commutesAt: number;
  /** Whether more operands may follow those that are matched. */
  readonly isOpen: boolean;
  isAtomic: boolean | undefined;
  /** The width at which a node saturates, which in MIR is always that of its result. */
  saturatesAt?: number;
}

export interface MatchNode {
  readonly tree: SourceTree;
  readonly shape: Shape;
  readonly isRegister: boolean;
  /** The operand's type index in its instruction, or -1. */
  readonly typeIndex: number;
  readonly type: TypeVariable;
  /** The banks that the value may be in; null for any. */
  banks: readonly string[] | null;
}

/** Whether some value of a tree can only be a scalable vector. */
export function isScalable({ type, shape }: MatchNode): boolean {
  if (type.shapes?.every((text) => text.startsWith("<vscale"))) return true;
  return shape.kind === "instr" && shape.operands.some(isScalable);
}

const UNSAID_OPERAND = /^G_(ASSERT_|SHUFFLE_VECTOR|INDEXED_STORE)/;

function widthOf({ operator, leaf }: SourceTree): number {
  const record = leaf?.kind === "def" ? leaf.record : operator;
  return (record?.has("MIOperandInfo") && record.dag("MIOperandInfo").args.length) || 1;
}

export class MatchTreeReader {
  readonly relations: Relation[] = [];
  private readonly named = new Map<string, TypeVariable>();

  constructor(
    private readonly description: Description,
    /** Whether operands that an opcode or an intrinsic declares with one type index must have one type. */
    private readonly tiesTypes = true,
  ) {}

  /** `resultCount` is for a root whose number of results varies. */
  read(tree: SourceTree, place: OperandInfo = ANY_OPERAND, resultCount = 2): MatchNode {
    const type = new TypeVariable();
    const shape = this.shapeOf(tree, type, place, resultCount);
    const isOperandOnly = shape.kind === "key" || tree.operator?.name === "timm" || tree.operator?.name === "bb";
    const node = {
      tree,
      shape,
      type,
      typeIndex: this.tiesTypes ? place.typeIndex : -1,
      isRegister: place.role !== "other" && !isOperandOnly,
      banks: null,
    };
    if (!node.isRegister) return node;
    for (const cast of tree.casts) this.cast(node, cast);
    for (const name of tree.names) {
      this.named.get(name)?.unify(type);
      this.named.set(name, type);
    }
    return node;
  }

  cast(node: Pick<MatchNode, "type" | "banks">, cast: TdRecord, reason = reasonOf(cast)): void {
    const { description } = this;
    const regClass = description.registers.classOf(cast);
    if (cast.isA("RegisterBank")) {
      node.banks = [bankName(cast)];
    } else if (regClass) {
      this.placeIn(node, regClass, reason);
    } else if (cast.isA("AnyTypeOf")) {
      node.type.restrict(
        cast.defs("Types").map((type) => description.valueType(type)),
        reason,
        true,
      );
    } else if (cast.isA("ValueType")) {
      node.type.restrict([description.valueType(cast)], reason);
    }
  }

  placeIn(node: Pick<MatchNode, "type" | "banks">, regClass: RegisterClass, reason: Reason): void {
    const { description } = this;
    node.type.restrict(description.typesOf(regClass), reason);
    const banks = description.registers.banksOf(regClass);
    // In LLVM a bank also has its registers' parts, so a class may be in every bank, and then there is nothing to check.
    const isAnywhere = description.isForLlvm && banks.length > 1 && banks.length === description.registers.banks.length;
    if (banks.length > 0 && !isAnywhere) node.banks ??= banks;
  }

  private shapeOf(tree: SourceTree, type: TypeVariable, place: OperandInfo, resultCount: number): Shape {
    const { operator, children } = tree;
    if (!operator) return this.leafShape(tree, type, place);
    const { name } = operator;
    if (name === "together")
      throw errorAt("bad-pattern", "'together' can only be the whole source of a pattern or a combine", tree.span);
    const reason = reasonOf(operator);
    if (operator.isA("ComplexPattern") || operator.isA("OperandForms")) {
      const partWidths = children.map(widthOf);
      const partValues = children.flatMap(({ leaf }, i) =>
        Array.from({ length: partWidths[i] }, () => leaf && asBigint(leaf)),
      );
      // In LLVM an operand class here only describes what a complex pattern yields.
      const isMatched = (child: SourceTree): boolean =>
        child.operator !== null && (child.children.length > 0 || operator.isA("OperandForms"));
      if (children.some(isMatched)) {
        throw errorAt("unsupported-pattern", `the operands of '${name}' can be named, but not matched`, tree.span);
      }
      type.restrict([this.description.valueType(operator.def("Ty"))], reason);
      return {
        kind: "complex",
        record: operator,
        partNames: children.map(({ names }) => names),
        partWidths,
        partValues,
        roots: this.description.instance(NodeOpcodes).rootsOf(operator),
      };
    }
    if (!operator.isA("SDNode"))
      return this.instrShape(tree, this.description.signature(operator), children, type, resultCount);
    if (name === "imm" || name === "timm" || name === "fpimm") {
      if (name !== "timm") type.require(name === "imm" ? "an integer" : "a float", reason);
      return { kind: "constant", isFloat: name === "fpimm" };
    }
    if (Object.hasOwn(BARE_SYMBOLS, name)) return { kind: "key", key: BARE_SYMBOLS[name] };
    if (name === "bb" || name === "cond" || name === "vt") return { kind: "any" };
    const symbolOpcode = SYMBOL_OPCODES.get(name);
    if (!symbolOpcode) return this.nodeShape(tree, operator, type);
    type.require("a pointer", reason);
    return { kind: "symbol", opcode: symbolOpcode };
  }

  private leafShape({ leaf, casts, names, span }: SourceTree, type: TypeVariable, place: OperandInfo): Shape {
    // As in (sext_inreg $x, i8), where MIR has the width.
    const width = place.role === "other" && !leaf && names.length === 0 && casts.find((cast) => cast.isA("ValueType"));
    if (width) {
      const { size, lanes } = this.description.valueType(width);
      return { kind: "literal", value: BigInt(size / lanes) };
    }
    if (!leaf) return { kind: "any" };
    const value = asBigint(leaf);
    if (value !== undefined) return { kind: "literal", value };
    const record = leaf.kind === "def" ? leaf.record : undefined;
    if (record?.name === "immAllZerosV" || record?.name === "immAllOnesV")
      return { kind: "literal", value: record.name === "immAllZerosV" ? 0n : -1n };
    if (record?.isA("CondCode")) return { kind: "key", key: record };
    if (record?.isA("Operand") || record?.isA("PointerLikeRegClass") || record?.name === "unknown")
      return { kind: "any" };
    if (!record?.isA("Register")) throw errorAt("bad-pattern", `${spellValue(leaf)} cannot be matched`, span);
    const { registers } = this.description;
    const register = registers.sets.register(record);
    const holders = this.description.isForLlvm
      ? registers.classes.filter(({ members }) => members.includes(register))
      : [registers.classOfRegister(register) ?? []].flat();
    const types = new Set(holders.flatMap((regClass) => this.description.typesOf(regClass)));
    if (types.size > 0) type.restrict([...types], reasonOf(record));
    return { kind: "physical", register: record };
  }

  private nodeShape(tree: SourceTree, node: TdRecord, type: TypeVariable): Shape {
    const { description } = this;
    const { signature, isAtomic, opcodes, isCommutative } = description.instance(NodeOpcodes).of(node);
    const isCompare = signature.opcode === "G_ICMP" && tree.children.length === 3;
    const children = isCompare ? [tree.children[2], ...tree.children.slice(0, 2)] : [...tree.children];
    // The node does not say the width that it asserts, its shuffle's mask, or when it updates its address.
    if (UNSAID_OPERAND.test(signature.opcode) && children.length < signature.uses.length) children.push(ANY);
    const limit =
      /^G_FPTO.I_SAT$/.test(signature.opcode) && children.length === 2 ? children.pop()?.casts.at(0) : undefined;
    const shape = this.instrShape(tree, signature, children, type, 2);
    if (limit) shape.saturatesAt = description.valueType(limit).size / description.valueType(limit).lanes;
    const written = isCompare ? [...shape.operands.slice(1), shape.operands[0]] : shape.operands;
    const variables = [...shape.results, ...written.map((operand) => (operand.isRegister ? operand.type : undefined))];
    applyProfile(node, variables, this.relations, description);
    shape.opcodes = opcodes;
    if (isCommutative && written.length >= 2) shape.commutesAt = 0;
    shape.isAtomic = isAtomic;
    return shape;
  }

  private instrShape(
    tree: SourceTree,
    signature: Signature,
    written: readonly SourceTree[],
    type: TypeVariable,
    resultCount: number,
  ): InstrShape {
    const { uses, defs, intrinsic } = signature;
    const last = written.at(-1)?.leaf;
    const endsOpen = last?.kind === "def" && last.record.name === "variable_ops";
    const children = endsOpen ? written.slice(0, -1) : written;
    // As in a bare (build_vector), which stands for any lanes.
    const isOpen =
      endsOpen ||
      (written.length === 0 &&
        signature.hasMoreUses &&
        !intrinsic &&
        uses.length > 0 &&
        !!tree.operator?.isA("SDNode"));
    const isTooMany = children.length > uses.length && !signature.hasMoreUses;
    if (isTooMany || (children.length < uses.length && !isOpen))
      checkOperandCount(tree.operator ?? signature.record, uses.length, children.length, tree.span);
    const byIndex: (TypeVariable | undefined)[] = [];
    const constrain = (variable: TypeVariable, place: OperandInfo): void => {
      const reason = reasonOf(tree.operator ?? signature.record);
      if (place.type) variable.restrict([this.description.valueType(place.type)], reason);
      if (place.isPointer) variable.require("a pointer", reason);
      if (place.typeIndex < 0 || !this.tiesTypes) return;
      byIndex[place.typeIndex]?.unify(variable);
      byIndex[place.typeIndex] = variable;
    };
    const count = signature.hasMoreDefs && defs.length > 0 ? resultCount : defs.length;
    const results = count > 0 ? [type] : [];
    while (results.length < count) results.push(new TypeVariable());
    results.forEach((result, i) => constrain(result, defs[i] ?? defs[0]));
    const operands = children.map((child, i) => {
      const place = uses[i] ?? (uses.at(-1)?.role === "register" && !intrinsic ? uses[uses.length - 1] : ANY_OPERAND);
      const operand = this.read(child, place);
      if (operand.isRegister) constrain(operand.type, place);
      return operand;
    });
    if (intrinsic) {
      const id = { ...tree, operator: null, children: [], names: [], casts: [], fragments: [] };
      operands.unshift({
        tree: id,
        shape: { kind: "key", key: intrinsic },
        isRegister: false,
        typeIndex: -1,
        type: new TypeVariable(),
        banks: null,
      });
    }
    const commutesAt = signature.isCommutable && signature.isGeneric && children.length >= 2 ? (intrinsic ? 1 : 0) : -1;
    return {
      kind: "instr",
      signature,
      opcodes: intrinsic ? INTRINSIC_OPCODES : [signature.opcode],
      results,
      operands,
      commutesAt,
      isOpen,
      isAtomic: undefined,
    };
  }
}
