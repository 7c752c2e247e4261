/** Some of SelectionDAG's nodes are several instructions in generic MIR, or an intrinsic. A pattern matches those. */
import { intValue } from "../../dsl/index.js";
import type { Description } from "../model/index.js";
import { ANY, type SourceTree } from "./source-tree.js";

type Node = (name: string, ...children: SourceTree[]) => SourceTree;
type Equivalent = (node: Node, operands: readonly SourceTree[], alignment: readonly SourceTree[]) => SourceTree;

const ZERO: SourceTree = { ...ANY, leaf: intValue(0) };

const ofLowLanes =
  (extension: string): Equivalent =>
  (node, [whole]) =>
    node(extension, node("extract_subvector", whole, ZERO));

const EQUIVALENTS: Readonly<Record<string, Equivalent>> = {
  "ISD::SCALAR_TO_VECTOR": (node, [value]) => node("vector_insert", node("undef"), value, ZERO),
  "ISD::SIGN_EXTEND_VECTOR_INREG": ofLowLanes("sext"),
  "ISD::ZERO_EXTEND_VECTOR_INREG": ofLowLanes("zext"),
  "ISD::ANY_EXTEND_VECTOR_INREG": ofLowLanes("anyext"),
  "ISD::SELECT_CC": (node, [a, b, ifTrue, ifFalse, code]) => node("select", node("setcc", a, b, code), ifTrue, ifFalse),
  "ISD::BR_CC": (node, [code, a, b, target]) => node("brcond", node("setcc", a, b, code), target),
  "ISD::MLOAD": (node, [address, , mask, rest], alignment) =>
    node("int_masked_load", address, ...alignment, mask, rest),
  "ISD::MSTORE": (node, [value, address, , mask], alignment) =>
    node("int_masked_store", value, address, ...alignment, mask),
};

/** Where a masked access has the offset by which it moves its address. */
const OFFSETS: Readonly<Record<string, number>> = { "ISD::MLOAD": 1, "ISD::MSTORE": 2 };

export function withEquivalents(description: Description, tree: SourceTree): SourceTree {
  const { operator } = tree;
  if (!operator || tree.children.length === 0) return tree;
  const children = tree.children.map((child) => withEquivalents(description, child));
  const operation = operator.isA("SDNode") ? operator.string("Opcode") : "";
  const equivalent = EQUIVALENTS[operation] as Equivalent | undefined;
  // With a wrong number of operands it is kept, for the error. So is a masked access that also moves its address.
  const isIndexed = operation in OFFSETS && children[OFFSETS[operation]]?.operator?.name !== "undef";
  if (!equivalent || isIndexed || children.length !== operator.def("TypeProfile").int("NumOperands"))
    return children.every((child, i) => child === tree.children[i]) ? tree : { ...tree, children };
  const { records } = description;
  const node: Node = (name, ...operands) => ({
    ...ANY,
    operator: records.def(name) ?? operator,
    children: operands,
    span: tree.span,
  });
  // Before LLVM 22 a masked access has its alignment among its operands.
  const alignment = records.def("int_masked_load")?.list("ParamTypes").length === 4 ? [ANY] : [];
  const made = equivalent(node, children, alignment);
  return { ...tree, operator: made.operator, children: made.children };
}
