/**
 * The first rows of a tree mostly ask for the types and banks of the root's operands, and for what defines them. Those
 * answers are the root's signature, and the row to which a signature leads is found once.
 */
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import type { Operand } from "../mir/operands.js";
import { SignatureCache, UNKNOWN } from "../mir/signatures.js";
import { ROOT_SLOT } from "./tables.js";
import { caseOf, Kind, type Node, type Tree } from "./tree.js";

const SIGNED_OPERANDS = 3;
/** A signature tells apart the ids below these. */
const MANY_TYPES = (1 << 14) - 1;
const MANY_BANKS = (1 << 6) - 2;

/** Every target's own opcode counts as this one. */
const OWN = Op.FirstTargetOpcode;
/** Looking through these takes more than a signature. */
const OPAQUE = [Op.COPY, Op.G_BUILD_VECTOR, OWN];
const LITERALS = [Op.G_CONSTANT, Op.G_FCONSTANT];

export class Shortcuts {
  private readonly known = new SignatureCache();
  /**
   * By the root's opcode, then a definition's: whether a row has asked about that. The others are all alike to a
   * signature, which keeps signatures few. What was found before a row asked did not depend on the answer.
   */
  private readonly isAsked = new Uint8Array((OWN + 1) * (OWN + 1));

  constructor(private readonly tree: Tree) {}

  /** The first row that needs more than the instruction's signature. */
  startFor(instr: Instr): Node {
    const { ops, opcode } = instr;
    const asked = Math.min(opcode, OWN) * (OWN + 1);
    const a = ops.length > 0 ? this.signatureOf(ops[0], asked) : 0;
    const b = ops.length > 1 ? this.signatureOf(ops[1], asked) : 0;
    const c = ops.length > 2 ? this.signatureOf(ops[2], asked) : 0;
    const known = this.known.get(opcode, a, b, c);
    return known === UNKNOWN ? this.learn(opcode, instr.desc.name, ops, asked) : this.tree.nodes[known];
  }

  /** The same in a table of operand forms, whose root is one operand. */
  startForOperand(ops: readonly Operand[]): Node {
    const known = this.known.get(0, this.signatureOf(ops[0], 0), 0, 0);
    return known === UNKNOWN ? this.learn(0, "", ops, 0) : this.tree.nodes[known];
  }

  private signatureOf(operand: Operand, asked: number): number {
    if (operand.kind !== "vreg") return operand.kind === "imm" ? -1 : -2;
    const { type, bank, def } = operand;
    const bankPart = bank === null ? 0 : Math.min(bank.id, MANY_BANKS) + 1;
    const source = def === null ? -1 : Math.min(def.opcode, OWN);
    const defPart = source < 0 ? 0 : (source + 1) * this.isAsked[asked + source];
    return (Math.min(type.id, MANY_TYPES) << 16) | (bankPart << 10) | defPart;
  }

  private learn(opcode: number, name: string, ops: readonly Operand[], asked: number): Node {
    const signed = ops.slice(0, SIGNED_OPERANDS);
    let node = this.tree.start(name);
    for (let next: Node | null = node; next !== null;) {
      node = next;
      if (node.kind === Kind.Unlinked) this.tree.link(node);
      const isSigned = node.kind <= Kind.Value && node.slot === ROOT_SLOT && node.index < signed.length;
      next = isSigned ? this.decide(node, signed[node.index], asked) : null;
    }
    const [a = 0, b = 0, c = 0] = signed.map((operand) => this.signatureOf(operand, asked));
    this.known.set(opcode, a, b, c, node.id);
    return node;
  }

  /** Where a row goes for every operand with this one's signature, or null. */
  private decide(node: Node, operand: Operand, asked: number): Node | null {
    const { kind } = node;
    if (operand.kind === "imm" && kind >= Kind.Constant) return kind === Kind.Constant ? node.next : null;
    if (operand.kind !== "vreg") return node.otherwise;
    const { type, bank, def } = operand;
    if (kind === Kind.Type) return type.id < MANY_TYPES ? caseOf(node, type.shape.id) : null;
    if (kind === Kind.Bank) return bank === null ? node.otherwise : bank.id < MANY_BANKS ? caseOf(node, bank.id) : null;
    const wanted = kind === Kind.Def ? node.ids : LITERALS;
    for (const opcode of [...OPAQUE, ...wanted]) this.isAsked[asked + Math.min(opcode, OWN)] = 1;
    if (def === null) return node.otherwise;
    if (OPAQUE.includes(Math.min(def.opcode, OWN))) return null;
    if (!wanted.includes(def.opcode)) return node.otherwise;
    return kind === Kind.Constant ? node.next : null;
  }
}
