/** Imports one rule: every alternative and commuted form of its source, each with its checks and steps. */
import { DiagnosticError, errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord, Value } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { conjunctsOf, type Check, type RuleRow, type TestCheck } from "../../runtime/engine/index.js";
import type { RuleSource } from "../../runtime/mir/index.js";
import { isFixedBySubtarget, readsOperands } from "../../runtime/passes/operators.js";
import type { Description } from "../model/index.js";
import { scopeOf, type Bindings } from "./bindings.js";
import { CheckPool } from "./check-pool.js";
import { CheckLister } from "./checks.js";
import { withEquivalents } from "./equivalent-trees.js";
import { importExpr, type ExprScope, type Item } from "./expr/import-expr.js";
import { ActionImporter, explicitResults } from "./import-action.js";
import { commutations, layOut, type Layout, type Slots } from "./layout.js";
import { isScalable, MatchTreeReader, type MatchNode } from "./match-tree.js";
import { NodeOpcodes } from "./node-opcodes.js";
import { complexityOf } from "./priority.js";
import type { Call } from "./result/instructions.js";
import { expandSource, isInternalName, product, type SourceTree } from "./source-tree.js";

/** What a record says, whichever class it is of. */
export interface RuleText {
  readonly record: TdRecord;
  readonly origin: RuleSource;
  readonly purpose: "select" | "forms" | "lower" | "combine";
  readonly source: Item;
  /** Dags, or an instruction with its operands where that states its own pattern. */
  readonly results: readonly Item[] | ((bindings: Bindings) => Call);
  /** Classes and types that `set` gives the root's results. */
  readonly resultCasts?: readonly (readonly TdRecord[])[];
  readonly predicates: readonly TdRecord[];
}

export interface Rule extends Omit<RuleRow, "checks"> {
  readonly record: TdRecord;
  readonly checks: readonly Check[];
  readonly complexity: number;
  readonly root: MatchNode;
  /** The source's names, with their inferred types. */
  readonly bindings: Bindings;
}

export function importRule(description: Description, text: RuleText, slots: Slots, tiesTypes = true): Rule[] {
  const { record, purpose } = text;
  const added = record.has("AddedComplexity") ? record.int("AddedComplexity") : 0;
  const rules: Rule[] = [];
  const pool = description.instance(CheckPool);
  const trees = expandSource(text.source).map((tree) =>
    description.isForLlvm ? withEquivalents(description, tree) : tree,
  );
  const importTree = (tree: SourceTree): void => {
    if (description.isForLlvm) refuseContraryCasts(description, tree);
    const reader = new MatchTreeReader(description, tiesTypes);
    const members = readRoots(reader, tree, text);
    if (description.isOnlyForSelecting && members.some(isScalable)) return;
    for (const root of members) importOrder(reader, members, root);
  };
  /** Of two roots either may be the later one, unless the other reads it. */
  const importOrder = (reader: MatchTreeReader, members: readonly MatchNode[], root: MatchNode): void => {
    if (members.some((other) => other !== root && reads(other, root))) return;
    const importVariant = (swapped: readonly MatchNode[]): Rule => {
      const layout = layOut(members, root, swapped, slots, purpose !== "forms", description.isForLlvm);
      const importer = new ActionImporter(description, text, layout, reader);
      const action = importer.import();
      const { roots, structure, tests } = new CheckLister(
        description,
        layout,
        purpose === "select" || purpose === "forms",
      ).list();
      const conditions = [...ruleConditions(description, text, layout), ...importer.conditions];
      const own = conditions.length + tests.length === 0 ? structure : inOrder(structure, tests, conditions);
      const checks = own.map((check) => pool.shared(check));
      const covered = members.reduce((sum, member) => sum + complexityOf(member, description.isForLlvm), 0);
      const complexity = covered + added + (purpose !== "select" && conditions.length > 0 ? 1 : 0);
      return { record, source: text.origin, roots, checks, complexity, root, bindings: layout.bindings, ...action };
    };
    // The written form comes first, since its result may give the operands their banks.
    const written = importVariant([]);
    const mayTellApart = written.checks.some(
      (check) => check.kind === "same" || (check.kind === "test" && !isFixedBySubtarget(check.test)),
    );
    const swaps = purpose === "lower" ? [] : product(members.map((member) => commutations(member, mayTellApart)));
    const commuted = swaps.slice(1).map((each) => importVariant(each.flat()));
    for (const rule of [written, ...commuted]) if (!rules.some((other) => matchesAlike(rule, other))) rules.push(rule);
  };
  // LLVM drops an alternative whose types clash.
  const possible = possibleTrees(description, trees);
  const clashes = possible.flatMap((tree) => {
    try {
      importTree(tree);
      return [];
    } catch (error) {
      if (description.isForLlvm && isTypeClash(error)) return error;
      throw error;
    }
  });
  if (clashes.length > 0 && (clashes.length === possible.length || tiesTypes)) throw clashes[0];
  return rules;
}

function readRoots(reader: MatchTreeReader, tree: SourceTree, text: RuleText): MatchNode[] {
  const mayPair = text.purpose === "select" || text.purpose === "combine";
  if (!mayPair || tree.operator?.name !== "together")
    return [reader.read(tree, undefined, explicitResults(text)?.length)];
  const members = tree.children.map((child) => reader.read(child));
  if (members.length === 2 && members.every(({ shape }) => shape.kind === "instr" && !shape.isOpen)) return members;
  throw errorAt("bad-pattern", "this is written (together OPERATION, OPERATION)", tree.span);
}

/** Whether a node has an operand, at any depth, with a name that is given to `maker`. */
function reads({ shape }: MatchNode, maker: MatchNode): boolean {
  const isResult = ({ tree }: MatchNode): boolean => tree.names.some((name) => maker.tree.names.includes(name));
  return shape.kind === "instr" && shape.operands.some((operand) => isResult(operand) || reads(operand, maker));
}

/**
 * An alternative that needs a node which generic MIR lacks, such as the strict one of `any_fceil`, could never match.
 * If all are like that they are kept, for the error.
 */
function possibleTrees(description: Description, trees: readonly SourceTree[]): readonly SourceTree[] {
  if (trees.length < 2) return trees;
  const opcodes = description.instance(NodeOpcodes);
  const isPossible = ({ operator, children }: SourceTree): boolean =>
    !(operator?.isA("SDNode") && opcodes.lacks(operator)) && children.every(isPossible);
  const possible = trees.filter(isPossible);
  return possible.length > 0 ? possible : trees;
}

/** LLVM drops a pattern in silence where a fragment casts its operand to another type than the pattern does. */
function refuseContraryCasts(description: Description, { casts, names, children, span }: SourceTree): void {
  const sets = (casts.length > 1 && names.some(isInternalName) ? casts : []).map((cast) => {
    const regClass = description.registers.classOf(cast);
    return regClass ? description.typesOf(regClass) : cast.isA("ValueType") ? [description.valueType(cast)] : [];
  });
  const sized = sets.filter((types) => types.length > 0 && types.every(({ size }) => size > 0));
  const isContrary =
    sized.length > 1 && !sized[0].some(({ shape }) => sized.every((types) => types.some((it) => it.shape === shape)));
  if (isContrary && !description.dependsOnMode)
    throw errorAt(
      "unsupported-pattern",
      `this can never match, as one value is cast to ${casts.map(({ name }) => name).join(" and ")}`,
      span,
    );
  for (const child of children) refuseContraryCasts(description, child);
}

/**
 * What the subtarget alone decides is tested first. What asks only about types and accesses comes before any complex
 * operand, such as an address, which costs far more. A condition may rely on the others before it, so it overtakes none.
 */
function inOrder(structure: readonly Check[], tests: readonly Check[], conditions: readonly Check[]): Check[] {
  const open = conditions.filter((check): boolean => !isFixed(check));
  const firstComplex = tests.findIndex(({ kind }) => kind === "complex" || kind === "forms");
  const firstCostly = open.findIndex((check) => check.kind !== "test" || readsOperands(check.test));
  const cheap = firstComplex < 0 ? [] : open.splice(0, firstCostly < 0 ? open.length : firstCostly);
  return [...structure, ...conditions.filter(isFixed), ...tests.toSpliced(firstComplex, 0, ...cheap), ...open];
}

/** Equal checks are one object. */
function matchesAlike(a: Rule, b: Rule): boolean {
  return (
    a.checks.length === b.checks.length &&
    a.checks.every((check, i) => check === b.checks[i]) &&
    a.roots.join() === b.roots.join()
  );
}

/** Whether the subtarget alone decides a check. */
export function isFixed(check: Check): check is TestCheck {
  return check.kind === "test" && isFixedBySubtarget(check.test);
}

function ruleConditions(description: Description, { record, predicates }: RuleText, { bindings }: Layout): Check[] {
  if (predicates.length === 0 && !record.has("Condition")) return [];
  const scope = scopeOf(bindings);
  const stated = predicates.flatMap((predicate) => predicateChecks(description, predicate, scope));
  return record.has("Condition") ? [...stated, ...checksOf(description, record.dag("Condition"), "", scope)] : stated;
}

const knownPredicates = (): Map<TdRecord, readonly Check[]> => new Map();

/** Thousands of rules share a few predicates, most of which are the same whatever rule they stand on. */
function predicateChecks(description: Description, predicate: TdRecord, scope: ExprScope): readonly Check[] {
  const known = description.state(knownPredicates);
  const earlier = known.get(predicate);
  if (earlier) return earlier;
  const { sideEffects } = description;
  let readsNames = false;
  const lookup: ExprScope["lookup"] = (name) => {
    readsNames = true;
    return scope.lookup(name);
  };
  const checks = checksOf(description, predicate.reference, predicate.anonymous ? "" : predicate.name, {
    ...scope,
    lookup,
  });
  if (!readsNames && !description.dependsOnMode && description.sideEffects === sideEffects) {
    const pool = description.instance(CheckPool);
    known.set(
      predicate,
      checks.map((check) => pool.shared(check)),
    );
  }
  return checks;
}

function checksOf(description: Description, value: Value, name: string, scope: ExprScope): Check[] {
  const shown = name || spellValue(value.kind === "def" ? (value.record.value("Test") ?? value) : value);
  const tests = conjunctsOf(importExpr(description, value, "bool", scope));
  return tests.map((test) => ({ kind: "test", test, name: shown }));
}

export function isTypeClash(error: unknown): error is DiagnosticError {
  return error instanceof DiagnosticError && error.diagnostics[0].code === "type-clash";
}
