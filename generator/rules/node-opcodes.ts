/** Which generic opcodes a pattern node stands for. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import { entryOf } from "../../runtime/mir/index.js";
import { ANY_OPERAND, isOn, type Description, type OperandInfo, type Signature } from "../model/index.js";

/** Nodes that stand for a symbol, and the opcode that gives its address. With a `t` in front they are the bare symbol. */
export const SYMBOL_OPCODES: ReadonlyMap<string, string> = new Map([
  ["frameindex", "G_FRAME_INDEX"],
  ["globaladdr", "G_GLOBAL_VALUE"],
  ["jumptable", "G_JUMP_TABLE"],
  ["constpool", "G_CONSTANT_POOL"],
  ["blockaddress", "G_BLOCK_ADDR"],
]);

export const BARE_SYMBOLS: Record<string, string> = {
  tglobaladdr: "global",
  tglobaltlsaddr: "global",
  texternalsym: "external",
  externalsym: "external",
  tframeindex: "frame",
  tjumptable: "jumpTable",
  tconstpool: "constantPool",
  tblockaddress: "blockAddress",
};

/** These are operands, and need no opcode. */
const LEAVES = new Set([
  "imm",
  "timm",
  "fpimm",
  "bb",
  "cond",
  "vt",
  ...SYMBOL_OPCODES.keys(),
  ...Object.keys(BARE_SYMBOLS),
]);

/** Operations of LLVM's that have a generic opcode with the same operands, although it lists none for them. */
// prettier-ignore
const UNLISTED: ReadonlyMap<string, string> = new Map([
  ...[
    "FREEZE", "INSERT_VECTOR_ELT", "EXTRACT_VECTOR_ELT", "INSERT_SUBVECTOR", "STEP_VECTOR", "VSCALE", "FEXP", "FLOG",
    "FLOG10", "SCMP", "UCMP", "ABDS", "ABDU", "VECREDUCE_FMUL", "VECREDUCE_MUL", "VECREDUCE_AND", "VECREDUCE_OR",
    "VECREDUCE_XOR",
  ].map((name) => [name, name] as const),
  ...Object.entries({
    BRIND: "BRINDIRECT", ADDRSPACECAST: "ADDRSPACE_CAST", AssertSext: "ASSERT_SEXT", AssertZext: "ASSERT_ZEXT",
    AVGFLOORS: "SAVGFLOOR", AVGFLOORU: "UAVGFLOOR", AVGCEILS: "SAVGCEIL", AVGCEILU: "UAVGCEIL",
    TRUNCATE_SSAT_S: "TRUNC_SSAT_S", TRUNCATE_SSAT_U: "TRUNC_SSAT_U", TRUNCATE_USAT_U: "TRUNC_USAT_U",
    FP_TO_SINT_SAT: "FPTOSI_SAT", FP_TO_UINT_SAT: "FPTOUI_SAT", VECTOR_SHUFFLE: "SHUFFLE_VECTOR",
    // Only the indexed store has a result.
    STORE: "INDEXED_STORE",
    // These hand their carry on in a register of flags, so they are opcodes of their own, as a target's nodes are.
    ADDC: "ISD_ADDC", ADDE: "ISD_ADDE", SUBC: "ISD_SUBC", SUBE: "ISD_SUBE",
  }),
].map(([operation, opcode]) => [`ISD::${operation}`, `G_${opcode}`]));

/** Calls, exceptions and the like are lowered before there is generic MIR. */
const NEVER_SELECTED = /^ISD::(CALLSEQ_|CLEANUPRET|CATCHRET|LOCAL_RECOVER|EH_|GLOBAL_OFFSET_TABLE)/;

export function isNeverSelected(node: TdRecord): boolean {
  return node.isA("SDNode") && NEVER_SELECTED.test(node.string("Opcode"));
}

interface Equivalent {
  readonly signature: Signature;
  /** Whether the access must be atomic, or must not be. */
  readonly isAtomic?: boolean;
}

/** The first of a node's equivalents, and the opcodes of all those that have as many operands. */
interface NodeOpcode extends Equivalent {
  readonly opcodes: readonly string[];
  readonly isCommutative: boolean;
}

export class NodeOpcodes {
  /** The opcodes made up for a target's own nodes. */
  readonly invented: Signature[] = [];
  private readonly byNode = new Map<TdRecord, Equivalent[]>();
  private readonly byOperation = new Map<string, Equivalent[]>();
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
    for (const [node, equivalents] of this.byNode)
      if (node.isA("SDNode") && node.string("Opcode") !== "") this.byOperation.set(operationOf(node), equivalents);
  }

  of(node: TdRecord): NodeOpcode {
    return entryOf(this.summaries, node, () => {
      const equivalents = this.equivalentsOf(node);
      const [{ signature, isAtomic }] = equivalents;
      const alike = equivalents.filter((other) => other.signature.uses.length === signature.uses.length);
      const opcodes = [
        ...new Set([...alike.map((other) => other.signature.opcode), ...(node.name === "add" ? ["G_PTR_ADD"] : [])]),
      ];
      return { signature, isAtomic, opcodes, isCommutative: hasNodeProperty(node, "SDNPCommutative") };
    });
  }

  /** Whether it is a node of LLVM's own that generic MIR has no counterpart for. */
  lacks(node: TdRecord): boolean {
    return !LEAVES.has(node.name) && !this.known(node) && node.string("Opcode").startsWith("ISD::");
  }

  private equivalentsOf(node: TdRecord): readonly Equivalent[] {
    let found = this.known(node);
    if (!found) this.byNode.set(node, (found = [{ signature: this.invent(node) }]));
    return found;
  }

  /** A back end may declare a node again under a name of its own, to give it another profile. */
  private known(node: TdRecord): Equivalent[] | undefined {
    return this.byNode.get(node) ?? this.byOperation.get(operationOf(node)) ?? this.unlisted(node);
  }

  /** An opcode that is newer than the description's headers is made up. */
  private unlisted(node: TdRecord): Equivalent[] | undefined {
    const { description } = this;
    const opcode = description.isForLlvm ? UNLISTED.get(node.string("Opcode")) : undefined;
    if (!opcode || (opcode === "G_INDEXED_STORE" && node.def("TypeProfile").int("NumResults") === 0)) return undefined;
    const found = [
      { signature: description.records.def(opcode) ? description.signatureNamed(opcode) : this.invent(node, opcode) },
    ];
    this.byOperation.set(operationOf(node), found);
    return found;
  }

  /** The opcodes of a `ComplexPattern`'s `RootNodes`. */
  rootsOf(complex: TdRecord): string[] {
    const opcodesOf = (node: TdRecord): string[] => [
      ...((node.isA("SDNode") ? this.known(node) : undefined)?.map(({ signature }) => signature.opcode) ?? []),
      ...(node.name === "add" ? ["G_PTR_ADD"] : []),
      ...(SYMBOL_OPCODES.has(node.name) ? [SYMBOL_OPCODES.get(node.name) as string] : []),
    ];
    return complex.has("RootNodes") ? [...new Set(complex.defs("RootNodes").flatMap(opcodesOf))] : [];
  }

  /** A target's own node `XISD::FOO` becomes the opcode `G_XISD_FOO`, for its lowerings and hooks to build. */
  private invent(node: TdRecord, opcode?: string): Signature {
    const name = node.string("Opcode");
    if (!opcode && name.startsWith("ISD::"))
      throw errorAt("unsupported-pattern", `the node '${node.name}' has no counterpart in generic MIR`);
    const profile = node.def("TypeProfile");
    const [results, operands] = [profile.int("NumResults"), profile.int("NumOperands")];
    const signature: Signature = {
      record: node,
      opcode: opcode ?? `G_${(name || node.name).replaceAll(/\W+/g, "_")}`,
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

function operationOf(node: TdRecord): string {
  const profile = node.def("TypeProfile");
  return `${node.string("Opcode")} ${profile.int("NumResults")} ${profile.int("NumOperands")}`;
}

export function hasNodeProperty(node: TdRecord, name: string): boolean {
  return node.has("Properties") && node.defs("Properties").some((property) => property.name === name);
}
