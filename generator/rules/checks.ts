/**
 * Lists the checks of one laid-out source. Those on which a decision tree can switch come first, then operands
 * that must be the same, then conditions on single nodes, then complex operands, which cost most.
 */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import { instrRef, op, operandRef, subexpressions, typeExpr } from "../../runtime/engine/index.js";
import type { Check, Expr, OperandRef } from "../../runtime/engine/index.js";
import type { Description } from "../model/index.js";
import { predicateOf } from "./expr/import-expr.js";
import { fragmentTests, loadOpcodes } from "./fragment-tests.js";
import type { Layout, Placed } from "./layout.js";
import { MatchTreeReader, type InstrShape, type MatchNode } from "./match-tree.js";
import { expandSource, sourceOfForm } from "./source-tree.js";
import type { TypeVariable } from "./type-variable.js";

interface SourceChecks {
  readonly roots: readonly string[];
  readonly structure: readonly Check[];
  readonly tests: readonly Check[];
}

/** Whether a comparison is of floats: its condition code says, or else its operands' types. */
function comparesFloats({ operands }: InstrShape): boolean {
  const code = operands[0].shape;
  if (code.kind === "key" && typeof code.key !== "string") {
    if (!predicateOf(code.key, false)) return true;
  }
  return operands[1].type.is("a float");
}

export function opcodesOf(node: MatchNode): readonly string[] {
  const { shape } = node;
  if (shape.kind === "symbol") return [shape.opcode];
  if (shape.kind === "constant") return [shape.isFloat ? "G_FCONSTANT" : "G_CONSTANT"];
  if (shape.kind === "literal") return node.type.is("a vector") ? ["G_BUILD_VECTOR"] : ["G_CONSTANT"];
  if (shape.kind === "complex" && shape.roots.length > 0) return shape.roots;
  if (shape.kind !== "instr")
    throw errorAt("unsupported-pattern", "the root of a pattern must be an operation or a constant", node.tree.span);
  const isNode = node.tree.operator?.isA("SDNode");
  if (isNode && shape.signature.opcode === "G_LOAD") return loadOpcodes(node);
  if (isNode && shape.signature.opcode === "G_ICMP" && comparesFloats(shape)) return ["G_FCMP"];
  return node.type.is("a vector")
    ? shape.opcodes.filter((opcode, i) => i === 0 || opcode !== "G_PTR_ADD")
    : shape.opcodes;
}

/** Operand forms can be a root at each operation of one result that one of them matches. */
function rootOpcodes(description: Description, node: MatchNode, seen: Set<TdRecord>): readonly string[] {
  const { shape } = node;
  if (shape.kind !== "complex" || !shape.record.isA("OperandForms")) return opcodesOf(node);
  if (seen.has(shape.record)) return [];
  const isOutermost = seen.size === 0;
  seen.add(shape.record);
  const opcodes = shape.record
    .defs("Forms")
    .flatMap((form) => expandSource({ value: sourceOfForm(shape.record, form) }))
    .map((tree) => new MatchTreeReader(description).read(tree))
    .filter(({ shape: own }) =>
      own.kind === "instr" ? own.results.length === 1 : own.kind === "complex" && own.record.isA("OperandForms"),
    )
    .flatMap((form) => rootOpcodes(description, form, seen));
  if (isOutermost && opcodes.length === 0)
    throw errorAt(
      "unsupported-pattern",
      `no form of '${shape.record.name}' matches an operation, so it cannot be a root`,
    );
  return [...new Set(opcodes)];
}

export class CheckLister {
  private readonly structure: Check[] = [];
  private readonly banks: Check[] = [];
  private readonly tests: Check[] = [];
  private readonly complex: Check[] = [];
  private readonly complexTests: Check[] = [];

  constructor(
    private readonly description: Description,
    private readonly layout: Layout,
    /** A selection pattern checks banks, and must be of one shape. */
    private readonly isSelection: boolean,
  ) {}

  list(): SourceChecks {
    const { root, partner, twins } = this.layout;
    if (partner) this.structure.push({ kind: "partner", opcodes: opcodesOf(partner.node), slot: partner.slot });
    if (!root.isRoot) this.checkType(root.ref, root.node.type, root.node);
    this.visit(root, "");
    if (partner) this.visit(partner, "");
    const same = twins.map(([operand, other]) => ({ kind: "same", operand, other }) as const);
    const readsComplex = ({ operand, other }: (typeof same)[number]): boolean =>
      readsSlot(operand, this.complex) || readsSlot(other, this.complex);
    return {
      roots: root.isRoot ? rootOpcodes(this.description, root.node, new Set()) : [],
      structure: [...this.structure, ...this.banks],
      tests: [
        ...same.filter((check) => !readsComplex(check)),
        ...this.tests,
        ...this.complex,
        ...same.filter(readsComplex),
        ...this.complexTests,
      ],
    };
  }

  private visit(placed: Placed, user: string): void {
    const { node, ref, slot, isRoot } = placed;
    const { shape } = node;
    const { structure, description } = this;
    if (isRoot && shape.kind !== "instr") this.checkType(ref, node.type, node);
    if (shape.kind === "instr" || shape.kind === "symbol") {
      if (!isRoot) structure.push({ kind: "def", operand: ref, keys: opcodesOf(node), slot });
      if (shape.kind === "instr") this.visitInstr(placed, shape);
    } else if (shape.kind === "constant") {
      if (!isRoot) structure.push({ kind: "constant", operand: ref });
    } else if (shape.kind === "literal") {
      structure.push({ kind: "value", operand: ref, keys: literalKeys(shape.value, node) });
    } else if (shape.kind === "key") {
      structure.push({
        kind: "key",
        operand: ref,
        keys: typeof shape.key === "string" ? [shape.key] : this.conditionKeys(shape.key, user, ref),
      });
    } else if (shape.kind === "complex") {
      this.complex.push(this.complexCheck(shape.record, ref, slot));
      shape.partValues.forEach((value, i) => {
        if (value === undefined) return;
        const part: Expr = operandRef(slot, i);
        const test: Expr = op("all_of", op("holdsConstant", part), op("isEq", op("valueOf", part), value));
        this.complexTests.push({ kind: "test", test, name: `operand ${i} of ${shape.record.name} being ${value}` });
      });
    }
    const hasBank = isRoot
      ? shape.kind !== "instr" || shape.results.length > 0
      : shape.kind === "any" || node.tree.casts.some((cast) => cast.isA("RegisterBank"));
    if (this.isSelection && hasBank && node.isRegister && node.banks)
      this.banks.push({ kind: "bank", operand: ref, keys: node.banks });
    const tests = fragmentTests(placed, this.layout.bindings, description);
    // A condition may look at what the complex operands below it yield.
    for (const [test, name] of tests)
      (readsSlot(test, this.complex) ? this.complexTests : this.tests).push({ kind: "test", test, name });
  }

  private visitInstr(placed: Placed, shape: InstrShape): void {
    const { signature, results, saturatesAt } = shape;
    if (saturatesAt !== undefined && !results[0].candidates?.every(({ size, lanes }) => size / lanes === saturatesAt))
      throw errorAt(
        "unsupported-pattern",
        "generic MIR saturates only at the width of the result",
        placed.node.tree.span,
      );
    if (signature.intrinsic || signature.hasMoreDefs || signature.hasMoreUses) {
      const count = results.length + shape.operands.length;
      if (!shape.isOpen || count > results.length)
        this.structure.push({
          kind: "count",
          slot: placed.slot,
          operands: count,
          results: results.length,
          isOpen: shape.isOpen,
        });
    }
    const [opcode] = opcodesOf(placed.node);
    const keys = placed.operands.filter(({ node }) => node.shape.kind === "key");
    for (const key of keys) this.visit(key, opcode);
    // Operands of one type index need one check between them.
    const checked: number[] = [];
    const isFirstOf = (typeIndex: number): boolean =>
      typeIndex < 0 || (!checked.includes(typeIndex) && checked.push(typeIndex) > 0);
    results.forEach((type, i) => {
      const isNew = isFirstOf((signature.defs[i] ?? signature.defs[0]).typeIndex);
      if (isNew && (placed.isRoot || i > 0)) this.checkType(operandRef(placed.slot, i), type, placed.node);
    });
    for (const { node, ref } of placed.operands)
      if (node.isRegister && isFirstOf(node.typeIndex)) this.checkType(ref, node.type, node);
    for (const operand of placed.operands) if (!keys.includes(operand)) this.visit(operand, opcode);
  }

  private checkType(ref: OperandRef, type: TypeVariable, node: MatchNode): void {
    const { shapes, candidates } = type;
    if (!shapes || !candidates) return;
    const needsOne = this.isSelection && this.layout.root.isRoot && !type.mayHaveManyShapes;
    if (shapes.length > 1 && needsOne && this.description.isForLlvm) {
      throw errorAt(
        "unsupported-pattern",
        `a value may be ${candidates.map(({ name }) => name).join(" or ")}, and the pattern does not say which`,
        node.tree.span,
      );
    }
    if (shapes.length > 1 && needsOne) {
      const what = node.tree.names[0]
        ? `$${node.tree.names[0].split(".").at(-1)}`
        : `'${node.tree.operator?.name ?? "a value"}'`;
      const message = `the type of ${what} could be ${candidates.map(({ name }) => name).join(" or ")}; cast it to one, or to an AnyTypeOf`;
      throw errorAt("ambiguous-type", message, node.tree.span);
    }
    this.structure.push({ kind: "type", operand: ref, keys: shapes });
    if (candidates.every(({ isPointer }) => isPointer)) {
      const types = candidates.map(({ text }) => typeExpr(text));
      this.tests.push({ kind: "test", test: op("isType", op("typeOf", ref), ...types), name: candidates[0].name });
    }
  }

  private conditionKeys(code: TdRecord, user: string, ref: OperandRef): string[] {
    const isFloat = user === "G_FCMP";
    // A target's own node may compare either kind of value.
    const key = predicateOf(code, isFloat) ?? (isFloat || user === "G_ICMP" ? undefined : predicateOf(code, true));
    if (key) return [key];
    const relation = isFloat ? predicateOf(code, false)?.replace(/^s/, "") : undefined;
    if (!relation) throw errorAt("unsupported-pattern", `generic MIR has no predicate for '${code.name}' here`);
    // Such a code says nothing of NaNs, so its pattern serves only a compare that meets none.
    this.tests.push({ kind: "test", test: op("hasFlag", instrRef(ref.slot), "nnan"), name: code.name });
    return [`o${relation}`, `u${relation}`];
  }

  private complexCheck(record: TdRecord, ref: OperandRef, slot: number): Check {
    if (record.isA("OperandForms")) return { kind: "forms", operand: ref, name: record.name, slot };
    const twin = this.description.state(complexTwins).get(record);
    const name = twin?.string("MatcherFn") ?? record.string("SelectFunc");
    return {
      kind: "complex",
      operand: ref,
      name: this.description.declareHook(name || record.name, "ComplexHook", record.span),
      slot,
    };
  }
}

function complexTwins({ records }: Description): Map<TdRecord, TdRecord> {
  const twins = records.derivedFrom("GIComplexPatternEquiv").filter((record) => record.has("MatcherFn"));
  return new Map(twins.map((twin) => [twin.def("SelDAGEquivalent"), twin]));
}

function readsSlot(test: Expr, complex: readonly Check[]): boolean {
  const reads = (slot: number): boolean =>
    subexpressions(test).some((part) => part.kind === "operand" && part.slot === slot);
  return complex.some((check) => "slot" in check && reads(check.slot));
}

/** MIR holds a constant sign-extended, so that 0xff and -1 are the same 8-bit one. */
function literalKeys(value: bigint, node: MatchNode): string[] {
  const types = node.isRegister ? node.type.candidates : null;
  const widths = types?.map(({ size, lanes }) => size / lanes) ?? [];
  const isOneWidth = widths.length > 0 && widths.every((width) => width === widths[0]);
  return [String(isOneWidth ? BigInt.asIntN(widths[0], value) : value)];
}
