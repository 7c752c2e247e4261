/**
 * The first rows of a tree mostly ask for the types and banks of the root's operands, and for what defines them. Those
 * answers are the root's signature, and the row to which a signature leads is found once.
 */
import { Op } from "../../mir/opcodes.js";
import type { Operand } from "../../mir/operands.js";
import type { InstrDesc } from "../../mir/target/instr-desc.js";
import { ROOT_SLOT } from "./tables.js";
import { caseOf, Kind, type Node, type Tree } from "./tree.js";

/** An operand's word holds, from the top: six bits of the root's opcode, its type, its bank and its definition. */
const enum Word {
  Count = 3,
  BankShift = 9,
  TypeShift = 14,
  OpcodeShift = 24,
  OpcodeBits = 6,
  OpcodeMask = (1 << OpcodeBits) - 1,
  /** A signature tells apart the ids below these. */
  ManyTypes = (1 << (OpcodeShift - TypeShift)) - 1,
  ManyBanks = (1 << (TypeShift - BankShift)) - 2,
}

/** What stands in a word in the place of a definition's opcode. All of a target's own opcodes count as the first. */
// prettier-ignore
const enum Source { Unasked = 505, Undefined, Immediate, NoValue, Absent }

/** `asked` has a bit for each source. */
const enum Asked {
  RowShift = 4,
}

const enum Table {
  Vacant = -1,
  EntryBits = 2,
  PlaceBits = 10,
  Size = 1 << (PlaceBits + EntryBits),
  Full = 3 << (PlaceBits - 2),
}

/** Looking through these takes more than a signature. */
const OPAQUE = [Op.COPY, Op.G_BUILD_VECTOR, Op.FirstTargetOpcode];
const LITERALS = [Op.G_CONSTANT, Op.G_FCONSTANT];

export class Shortcuts {
  /**
   * A hash table with linear probing, of three words and a node's id, which starts afresh when it is full. One flat
   * look-up misses the processor's cache less than a walk through the tree.
   */
  private readonly known = new Int32Array(Table.Size).fill(Table.Vacant);
  private count = 0;
  /**
   * By the root's opcode, a bit for each definition's: whether a row has asked about that. The others are all alike to
   * a signature, which keeps signatures few. What was found before a row asked did not depend on the answer.
   */
  private readonly asked = new Int32Array((Op.FirstTargetOpcode + 1) << Asked.RowShift);
  private askCount = 0;

  constructor(private readonly tree: Tree) {}

  /** The first row that needs more than the signature. In a table of operand forms the root is one operand, of no `desc`. */
  startFor(desc: InstrDesc | null, ops: readonly Operand[]): Node {
    const opcode = desc === null ? 0 : desc.opcode;
    const row = (opcode < Op.FirstTargetOpcode ? opcode : Op.FirstTargetOpcode) << Asked.RowShift;
    const count = ops.length < Word.Count ? ops.length : Word.Count;
    let a: number = Source.Absent;
    let b: number = Source.Absent;
    let c: number = Source.Absent;
    for (let i = 0; i < count; i++) {
      const operand = ops[i];
      c = b;
      b = a;
      if (operand.isVReg !== true) {
        a = operand.kind === "imm" ? Source.Immediate : Source.NoValue;
        continue;
      }
      const { bank, def } = operand;
      const { id } = operand.type;
      a = Source.Undefined;
      if (def !== null) {
        const source = def.opcode < Op.FirstTargetOpcode ? def.opcode : Op.FirstTargetOpcode;
        a = ((this.asked[row + (source >> 5)] >> (source & 31)) & 1) === 0 ? Source.Unasked : source;
      }
      a |= (id < Word.ManyTypes ? id : Word.ManyTypes) << Word.TypeShift;
      if (bank !== null) a |= ((bank.id < Word.ManyBanks ? bank.id : Word.ManyBanks) + 1) << Word.BankShift;
    }
    a |= (opcode & Word.OpcodeMask) << Word.OpcodeShift;
    b |= ((opcode >> Word.OpcodeBits) & Word.OpcodeMask) << Word.OpcodeShift;
    c |= (opcode >> (2 * Word.OpcodeBits)) << Word.OpcodeShift;
    const { known } = this;
    const hash = Math.imul(a ^ Math.imul(b ^ Math.imul(c, 0x27d4eb2f), 0x05ebca6b), 0x2545f491);
    let at = (hash >>> (32 - Table.PlaceBits)) << Table.EntryBits;
    for (; known[at] !== Table.Vacant; at = (at + (1 << Table.EntryBits)) & (Table.Size - 1)) {
      if (((known[at] ^ a) | (known[at + 1] ^ b) | (known[at + 2] ^ c)) === 0) return this.tree.nodes[known[at + 3]];
    }
    return this.learn(desc, ops, row, [a, b, c], at);
  }

  private learn(desc: InstrDesc | null, ops: readonly Operand[], row: number, words: number[], at: number): Node {
    const asks = this.askCount;
    let node = this.tree.start(desc === null ? "" : desc.name);
    for (let next: Node | null = node; next !== null;) {
      node = next;
      if (node.kind === Kind.Unlinked) this.tree.link(node);
      const isSigned = node.kind <= Kind.Value && node.slot === ROOT_SLOT && node.index < Word.Count;
      next = isSigned && node.index < ops.length ? this.decide(node, ops[node.index], row) : null;
    }
    if (++this.count > Table.Full) {
      this.known.fill(Table.Vacant);
      this.count = 0;
    } else if (asks === this.askCount) {
      // Otherwise a row has asked about a new definition, which may have changed this very signature.
      this.known.set(words, at);
      this.known[at + Word.Count] = node.id;
    }
    return node;
  }

  /** Where a row goes for every operand with this one's signature, or null. */
  private decide(node: Node, operand: Operand, row: number): Node | null {
    const { kind } = node;
    if (operand.kind === "imm" && kind >= Kind.Constant) return kind === Kind.Constant ? node.next : null;
    if (operand.isVReg !== true) return node.otherwise;
    const { type, bank, def } = operand;
    if (kind === Kind.Type) return type.id < Word.ManyTypes ? caseOf(node, type.shape.id) : null;
    if (kind === Kind.Bank)
      return bank === null ? node.otherwise : bank.id < Word.ManyBanks ? caseOf(node, bank.id) : null;
    const wanted = kind === Kind.Def ? node.ids : LITERALS;
    this.ask(row, OPAQUE);
    this.ask(row, wanted);
    if (def === null) return node.otherwise;
    if (OPAQUE.includes(Math.min(def.opcode, Op.FirstTargetOpcode))) return null;
    if (!wanted.includes(def.opcode)) return node.otherwise;
    return kind === Kind.Constant ? node.next : null;
  }

  private ask(row: number, opcodes: readonly number[]): void {
    for (let i = 0; i < opcodes.length; i++) {
      const source = opcodes[i] < Op.FirstTargetOpcode ? opcodes[i] : Op.FirstTargetOpcode;
      const word = row + (source >> 5);
      const bit = 1 << (source & 31);
      if ((this.asked[word] & bit) === 0) this.askCount++;
      this.asked[word] |= bit;
    }
  }
}
