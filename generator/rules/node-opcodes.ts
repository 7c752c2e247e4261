/** Which generic opcodes a pattern node stands for. */
import type { TdRecord } from "../../dsl/index.js";
import type { Description } from "../model/description.js";
import { descriptionError } from "../model/errors.js";
import { ANY_OPERAND, isOn, type OperandInfo, type Signature } from "../model/instructions.js";

/** Nodes that stand for a symbol, and the opcode that gives its address. With a `t` in front they are the bare symbol. */
export const SYMBOL_OPCODES: ReadonlyMap<string, string> = new Map([
  ["frameindex", "G_FRAME_INDEX"],
  ["globaladdr", "G_GLOBAL_VALUE"],
  ["jumptable", "G_JUMP_TABLE"],
  ["constpool", "G_CONSTANT_POOL"],
  ["blockaddress", "G_BLOCK_ADDR"],
]);

/** Nodes of LLVM's that have a generic opcode with the same operands, although it lists none for them. */
const UNLISTED: ReadonlyMap<string, string> = new Map([
  ["brind", "G_BRINDIRECT"],
  ["freeze", "G_FREEZE"],
  ["insertelt", "G_INSERT_VECTOR_ELT"],
  ["vector_extract", "G_EXTRACT_VECTOR_ELT"],
  ["addrspacecast", "G_ADDRSPACE_CAST"],
  ["fexp", "G_FEXP"],
  ["flog", "G_FLOG"],
  ["flog10", "G_FLOG10"],
  ["scmp", "G_SCMP"],
  ["ucmp", "G_UCMP"],
  ["assertsext", "G_ASSERT_SEXT"],
  ["assertzext", "G_ASSERT_ZEXT"],
  ["vecreduce_mul", "G_VECREDUCE_MUL"],
  ["vecreduce_and", "G_VECREDUCE_AND"],
  ["vecreduce_or", "G_VECREDUCE_OR"],
  ["vecreduce_xor", "G_VECREDUCE_XOR"],
]);

interface Equivalent {
  readonly signature: Signature;
  /** Whether the access must be atomic, or must not be. */
  readonly isAtomic?: boolean;
}

/** The first of a node's equivalents, and the opcodes of all those that have as many operands. */
export interface NodeOpcode extends Equivalent {
  readonly opcodes: readonly string[];
  readonly isCommutative: boolean;
}

export class NodeOpcodes {
  /** The opcodes made up for a target's own nodes. */
  readonly invented: Signature[] = [];
  private readonly byNode = new Map<TdRecord, Equivalent[]>();
  private readonly summaries = new Map<TdRecord, NodeOpcode>();

  constructor(private readonly description: Description) {
    for (const record of description.records.derivedFrom("GINodeEquiv")) {
      const node = record.isSet("Node") ? record.def("Node") : record;
      const isAtomic = isOn(record, "CheckMMOIsAtomic") || (isOn(record, "CheckMMOIsNonAtomic") ? false : undefined);
      this.byNode.set(node, [
        ...(this.byNode.get(node) ?? []),
        { signature: description.signature(record.def("I")), isAtomic },
      ]);
    }
  }

  of(node: TdRecord): NodeOpcode {
    let summary = this.summaries.get(node);
    if (!summary) {
      const equivalents = this.equivalentsOf(node);
      const [{ signature, isAtomic }] = equivalents;
      const alike = equivalents.filter((other) => other.signature.uses.length === signature.uses.length);
      const opcodes = [
        ...new Set([...alike.map((other) => other.signature.opcode), ...(node.name === "add" ? ["G_PTR_ADD"] : [])]),
      ];
      summary = { signature, isAtomic, opcodes, isCommutative: hasNodeProperty(node, "SDNPCommutative") };
      this.summaries.set(node, summary);
    }
    return summary;
  }

  private equivalentsOf(node: TdRecord): readonly Equivalent[] {
    let found = this.byNode.get(node);
    if (!found) {
      const unlisted = UNLISTED.get(node.name);
      found = [{ signature: unlisted ? this.description.signatureNamed(unlisted) : this.invent(node) }];
      this.byNode.set(node, found);
    }
    return found;
  }

  /** The opcodes of a `ComplexPattern`'s `RootNodes`. */
  rootsOf(complex: TdRecord): string[] {
    const opcodesOf = (node: TdRecord): string[] => [
      ...(this.byNode.get(node)?.map(({ signature }) => signature.opcode) ?? []),
      ...(node.name === "add" ? ["G_PTR_ADD"] : []),
      ...(SYMBOL_OPCODES.has(node.name) ? [SYMBOL_OPCODES.get(node.name) as string] : []),
    ];
    return complex.has("RootNodes") ? [...new Set(complex.defs("RootNodes").flatMap(opcodesOf))] : [];
  }

  /** A target's own node `XISD::FOO` becomes the opcode `G_XISD_FOO`, for its lowerings and hooks to build. */
  private invent(node: TdRecord): Signature {
    const name = node.string("Opcode");
    if (name.startsWith("ISD::"))
      throw descriptionError("unsupported-pattern", `the node '${node.name}' has no counterpart in generic MIR`);
    const profile = node.def("TypeProfile");
    const [results, operands] = [profile.int("NumResults"), profile.int("NumOperands")];
    const signature: Signature = {
      record: node,
      opcode: `G_${(name || node.name).replaceAll(/\W+/g, "_")}`,
      defs: Array.from({ length: results }, (_, typeIndex): OperandInfo => ({
        name: undefined,
        role: "register",
        typeIndex,
      })),
      uses: Array.from({ length: Math.max(operands, 0) }, () => ANY_OPERAND),
      hasMoreDefs: false,
      hasMoreUses: operands < 0 || hasNodeProperty(node, "SDNPVariadic"),
      isGeneric: true,
      isCommutable: false,
    };
    this.invented.push(signature);
    return signature;
  }
}

export function hasNodeProperty(node: TdRecord, name: string): boolean {
  return node.has("Properties") && node.defs("Properties").some((property) => property.name === name);
}

export function nodeOpcodesOf(description: Description): NodeOpcodes {
  return new NodeOpcodes(description);
}
