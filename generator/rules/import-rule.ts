/** Imports one rule: every alternative and commuted form of its source, each with its checks and steps. */
import { printValue, type TdRecord } from "../../dsl/index.js";
import { dependencesOf } from "../../runtime/expr/compile.js";
import { makeRef, ROOT_SLOT, type Arg, type Check, type RuleRow, type Step } from "../../runtime/match/tables.js";
import type { RuleSource } from "../../runtime/target/tables.js";
import { importExpr, itemsOf, operatorOf, type Item } from "../expr/import-expr.js";
import { conjunctsOf } from "../expr/sorts.js";
import type { Description } from "../model/description.js";
import { descriptionError } from "../model/errors.js";
import { scopeOf, type Binding } from "./bindings.js";
import { CheckLister } from "./checks.js";
import { commutations, layOut, type Layout, type Placed, type Slots } from "./layout.js";
import { MatchTreeReader, type MatchNode } from "./match-tree.js";
import { complexityOf } from "./priority.js";
import { buildInstruction, type Call } from "./result-instructions.js";
import { ResultImporter, type Built } from "./result.js";
import { expandSource } from "./source-tree.js";
import type { Want } from "./steps.js";
import { solve } from "./type-variable.js";

/** What a record says, whichever class it is of. */
export interface RuleText {
  readonly record: TdRecord;
  readonly origin: RuleSource;
  readonly purpose: "select" | "forms" | "lower" | "combine";
  readonly source: Item;
  /** Dags, or an instruction with its operands where that states its own pattern. */
  readonly results: readonly Item[] | ((bindings: ReadonlyMap<string, Binding>) => Call);
  /** Classes and types that `set` gives the root's results. */
  readonly resultCasts?: readonly (TdRecord | undefined)[];
  readonly predicates: readonly TdRecord[];
}

export interface Rule extends Omit<RuleRow, "checks"> {
  readonly record: TdRecord;
  readonly checks: readonly Check[];
  readonly complexity: number;
  readonly root: MatchNode;
  /** The source's names, with their inferred types. */
  readonly bindings: ReadonlyMap<string, Binding>;
}

export function importRule(description: Description, text: RuleText, slots: Slots): Rule[] {
  const { record, purpose } = text;
  const added = record.has("AddedComplexity") ? record.int("AddedComplexity") : 0;
  const rules: Rule[] = [];
  const seen = new Set<string>();
  for (const tree of expandSource(text.source)) {
    const reader = new MatchTreeReader(description);
    const root = reader.read(tree, undefined, explicitResults(text)?.length);
    const importVariant = (swapped: readonly MatchNode[]): Rule => {
      const layout = layOut(root, swapped, slots, purpose !== "forms");
      const action = new ActionImporter(description, text, layout, reader).import();
      solve(reader.relations);
      const { roots, structure, tests } = new CheckLister(
        description,
        layout,
        purpose === "select" || purpose === "forms",
      ).list();
      const conditions = ruleConditions(description, text, layout);
      const [fixed, varying] = [true, false].map((wanted) => conditions.filter((check) => isFixed(check) === wanted));
      const complexity = complexityOf(root) + added + (purpose !== "select" && conditions.length > 0 ? 1 : 0);
      return {
        record,
        source: text.origin,
        roots,
        checks: [...structure, ...fixed, ...tests, ...varying],
        complexity,
        root,
        bindings: layout.bindings,
        ...action,
      };
    };
    // The written form comes first, since its result may give the operands their banks.
    const written = importVariant([]);
    const mayTellApart = written.checks.some(
      (check) => check[0] === "same" || (check[0] === "test" && !isFixed(check)),
    );
    const commuted = purpose === "lower" ? [] : commutations(root, mayTellApart).slice(1).map(importVariant);
    for (const rule of [written, ...commuted]) {
      const key = JSON.stringify([rule.roots, rule.checks]);
      if (!seen.has(key)) rules.push(rule);
      seen.add(key);
    }
  }
  return rules;
}

/** Whether the subtarget alone decides a check. */
export function isFixed(check: Check): boolean {
  return check[0] === "test" && [...dependencesOf(check[1])].every((on) => on === "nothing" || on === "subtarget");
}

function ruleConditions(description: Description, { record, predicates }: RuleText, { bindings }: Layout): Check[] {
  const scope = scopeOf(bindings);
  const stated = predicates.map(
    (predicate) => [predicate.reference, predicate.anonymous ? "" : predicate.name] as const,
  );
  const provided = record.has("Condition") ? [[record.dag("Condition"), ""] as const] : [];
  return [...stated, ...provided].flatMap(([value, name]) => {
    const shown =
      name || printValue(value.kind === "def" ? (value.record.value("Test") ?? value) : value).replaceAll("?:", "");
    return conjunctsOf(importExpr(description, value, "bool", scope)).map((test): Check => ["test", test, shown]);
  });
}

function explicitResults({ results }: RuleText): Item[] | undefined {
  let last = typeof results === "function" ? undefined : results.at(-1)?.value;
  while (last?.kind === "dag" && operatorOf(last).name === "sequence") last = last.args.at(-1);
  return last?.kind === "dag" && operatorOf(last).name === "results" ? itemsOf(last) : undefined;
}

class ActionImporter {
  private readonly importer: ResultImporter;
  private readonly root: MatchNode;

  constructor(
    private readonly description: Description,
    private readonly text: RuleText,
    private readonly layout: Layout,
    private readonly reader: MatchTreeReader,
  ) {
    const isSelection = text.purpose === "select" || text.purpose === "forms";
    this.root = layout.root.node;
    this.importer = new ResultImporter(description, layout.bindings, isSelection, (binding, want) =>
      this.noteUse(binding, want),
    );
    const { shape } = this.root;
    if (shape.kind === "instr" && shape.isOpen)
      this.importer.firstUnmatched = shape.results.length + shape.operands.length;
  }

  import(): Pick<Rule, "steps" | "results" | "hook"> {
    const { importer, text, description } = this;
    const only = typeof text.results === "function" ? undefined : text.results[0]?.value;
    if (only?.kind === "dag" && operatorOf(only).isA("ReplaceByHook")) {
      const hook = operatorOf(only);
      return {
        steps: [],
        results: [],
        hook: description.declareHook(hook.string("HookName"), "RewriteHook", hook.span),
      };
    }
    const results = text.purpose === "forms" ? this.formOperands() : this.replacement();
    importer.steps.insertBeforeLast(physicalInputs(this.layout.root));
    const steps = importer.steps.finish(text.purpose === "forms");
    if (text.purpose === "select") this.placeResults(steps);
    return { steps, results };
  }

  private formOperands(): Arg[] {
    const items = this.text.results as readonly Item[];
    return items.flatMap((item) => this.importer.build(item, { role: "any" }).args);
  }

  private replacement(): (Arg | null)[] {
    const { importer, root } = this;
    const { results } = this.text;
    const refs = (root.shape.kind === "instr" ? root.shape.results : [root.type]).map((_, i) => makeRef(ROOT_SLOT, i));
    const want = (into: readonly number[]): Want => ({
      role: "register",
      into,
      type: into.length > 0 ? ["typeOf", ["ref", into[0]]] : undefined,
    });
    const standIns = (built: Built, into: readonly number[]): (Arg | null)[] =>
      into.map((ref, i) => {
        const arg: Arg | undefined =
          i === 0 ? built.args[0] : built.results?.[i] === undefined ? undefined : ["use", built.results[i]];
        if (!arg)
          throw descriptionError("result-count", `the source has ${refs.length} results, but the result gives ${i}`);
        return arg[0] === "use" && arg[1] === ref ? null : arg;
      });
    if (typeof results === "function")
      return standIns(buildInstruction(importer, results(this.layout.bindings), want(refs), importer.scope), refs);

    const flatten = (item: Item): Item[] =>
      item.value?.kind === "dag" && operatorOf(item.value).name === "sequence"
        ? itemsOf(item.value).flatMap(flatten)
        : [item];
    const items = results.flatMap(flatten);
    for (const item of items.slice(0, -1)) importer.build(item, { role: "register" });
    const each = explicitResults(this.text);
    if (!each)
      return standIns(items.length > 0 ? importer.build(items[items.length - 1], want(refs)) : { args: [] }, refs);
    if (each.length !== refs.length)
      throw descriptionError(
        "result-count",
        `the source has ${refs.length} results, but the result gives ${each.length}`,
      );
    return each.flatMap((item, i) => standIns(importer.build(item, want([refs[i]])), [refs[i]]));
  }

  /** An operand's class says what the matched value that goes there can be. */
  private noteUse({ node, kind }: Binding, { regClass, user }: Want): void {
    if (!node?.isRegister || !regClass || !user || kind !== "value" || user === "COPY_TO_REGCLASS") return;
    const reason = { text: `'${regClass.record.name}' in '${user}'`, span: this.description.records.def(user)?.span };
    if (this.description.records.def(user) && !isOwnOperandOf(this.description, user, regClass.record)) return;
    this.reader.placeIn(node, regClass, reason);
  }

  /** So do the classes of the results. */
  private placeResults(steps: readonly Step[]): void {
    const { description, reader, root, text } = this;
    const types = root.shape.kind === "instr" ? root.shape.results : [root.type];
    types.forEach((type, i) => {
      const holder = i === 0 ? root : { type, banks: null };
      const cast = text.resultCasts?.[i];
      if (cast) reader.cast(holder, cast);
      for (const { opcode, defs } of steps) {
        const position = defs.findIndex((def) => def[0] === "use" && def[1] === makeRef(ROOT_SLOT, i));
        const record = position < 0 ? undefined : description.records.def(opcode);
        const regClass = record && description.signature(record).defs[position]?.regClass;
        if (regClass)
          reader.placeIn(holder, regClass, {
            text: `the result '${regClass.record.name}' of '${opcode}'`,
            span: record.span,
          });
      }
    });
  }
}

/** A class that is merely handed down through INSERT_SUBREG and the like says nothing of the value's type. */
function isOwnOperandOf(description: Description, user: string, regClass: TdRecord): boolean {
  return description.signatureNamed(user).uses.some((use) => use.regClass?.record === regClass);
}

/** A register that the source names is where the instruction expects that operand. */
function physicalInputs({ node, ref, operands }: Placed): Step[] {
  if (node.shape.kind !== "physical") return operands.flatMap(physicalInputs);
  return [{ opcode: "COPY", defs: [["phys", node.shape.register.name.toLowerCase()]], uses: [["use", ref]] }];
}
