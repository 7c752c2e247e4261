/** Finds legality rules that can never fire, because earlier ones take every instruction that meets their condition. */
import type { Diagnostic } from "../../../dsl/diagnostics/index.js";
import {
  compileCondition,
  conjunctsOf,
  dependencesOf,
  substitute,
  typeExpr,
  typeIndexOf,
} from "../../../runtime/engine/index.js";
import type { Expr, TypeLiteral } from "../../../runtime/engine/index.js";
import type { RuleSource } from "../../../runtime/mir/index.js";
import type { LegalityRow } from "../../../runtime/passes/legalize/tables.js";
import { OPERATORS } from "../../../runtime/passes/operators.js";
import { defineTarget } from "../../../runtime/pipeline/define-target.js";
import type { CompiledDescription } from "../../compile.js";
import { isDerived } from "../../llvm/derived-source.js";
import { Assumptions } from "./implication.js";
import { isShared, placeOf, spanOf } from "./places.js";

/** For each rule, the opcodes for which it has been seen to take effect. A step that has not may decline. */
export type Firings = ReadonlyMap<LegalityRow, ReadonlySet<string>>;

/** The texts of some of an instruction's types, by index. */
type Types = Readonly<Record<number, string>>;

const MAX_CASES = 256;

function withTypes(expr: Expr, types: Types): Expr {
  return substitute(expr, (part) => {
    const index = typeIndexOf(part);
    return index !== undefined && index in types ? typeExpr(types[index]) : undefined;
  });
}

class Judge {
  private readonly subtarget;

  constructor(
    private readonly compiled: CompiledDescription,
    private readonly firings: Firings,
  ) {
    this.subtarget = defineTarget(compiled.tables).subtarget();
  }

  /** The earlier rules that hide `row`; null if it may fire. */
  hidersOf(row: LegalityRow, earlier: readonly LegalityRow[], opcode: string): LegalityRow[] | null {
    if (this.firings.has(row)) return null;
    const known = new Assumptions([row.when], this.compiled.tables.machine.features);
    if (known.isContradictory) return [];
    const final = earlier.filter(
      (other) => other.action === "legal" || other.action === "unsupported" || this.firings.get(other)?.has(opcode),
    );
    const hiders: LegalityRow[] = [];
    for (const types of final.length > 0 ? this.casesOf(row.when) : [{}]) {
      const hider = final.find(({ when }) => this.holds(when, known, types));
      if (!hider) return null;
      hiders.push(hider);
    }
    return hiders;
  }

  /** The combinations of the types that a condition lists. */
  private casesOf(condition: Expr): Types[] {
    let cases: Types[] = [{}];
    for (const test of conjunctsOf(condition)) {
      if (test.kind !== "isType") continue;
      const [index, choices] = [typeIndexOf(test.args[0]), test.args.slice(1)];
      if (
        index === undefined ||
        index in cases[0] ||
        !choices.every((type): type is TypeLiteral => type.kind === "type")
      )
        continue;
      const texts = choices.flatMap((type) => this.withPointers(type.value));
      if (texts.length === 0 || cases.length * texts.length > MAX_CASES) continue;
      cases = cases.flatMap((types) => texts.map((text) => ({ ...types, [index]: text })));
    }
    return cases;
  }

  /** An integer type also stands for the pointers of its width. Any one of them is as good as another to a step. */
  private withPointers(text: string): string[] {
    const spaces = this.compiled.tables.machine.architectures.flatMap(({ pointerBits }) => Object.entries(pointerBits));
    const space = spaces.find(([, bits]) => `s${bits}` === text)?.[0];
    return space === undefined ? [text] : [text, `p${space}`];
  }

  private holds(condition: Expr, known: Assumptions, types: Types): boolean {
    if (condition.kind === "all_of") return condition.args.every((part) => this.holds(part, known, types));
    if (known.imply(condition)) return true;
    if (condition.kind === "any_of") return condition.args.some((part) => this.holds(part, known, types));
    const closed = withTypes(condition, types);
    return (
      [...dependencesOf(closed, OPERATORS)].every((on) => on === "nothing") &&
      compileCondition(closed, this.subtarget) === true
    );
  }
}

interface Written {
  readonly source: RuleSource;
  readonly opcodes: Set<string>;
  /** Null once one of its rows may fire. */
  hiders: RuleSource[] | null;
}

/** What is written in one place may be many rules for many opcodes. It is reported only if none of them can fire. */
export function findHiddenLegality(compiled: CompiledDescription, firings: Firings = new Map()): Diagnostic[] {
  const { ruleSets } = compiled.tables.legalizer;
  const isOwn = ({ source }: LegalityRow): boolean => !isShared(source) && !isDerived(source);
  if (!ruleSets.some(({ rules }) => rules.some(isOwn))) return [];
  const judge = new Judge(compiled, firings);
  const written = new Map<string, Written>();
  const earlier = new Map<string, LegalityRow[]>();
  for (const { opcodes, rules } of ruleSets) {
    for (const opcode of opcodes) {
      const before = earlier.get(opcode) ?? [];
      earlier.set(opcode, before);
      for (const row of rules) {
        const key = `${placeOf(row.source)} ${row.source.text}`;
        const item = written.get(key) ?? { source: row.source, opcodes: new Set(), hiders: isOwn(row) ? [] : null };
        written.set(key, item);
        item.opcodes.add(opcode);
        const hiders = item.hiders && judge.hidersOf(row, before, opcode);
        item.hiders = hiders && [...(item.hiders ?? []), ...hiders.map(({ source }) => source)];
        before.push(row);
      }
    }
  }
  return [...written.values()].flatMap(({ source, opcodes, hiders }): Diagnostic[] => {
    if (!hiders) return [];
    const distinct = [...new Map(hiders.map((hider) => [placeOf(hider) + hider.text, hider])).values()].slice(0, 4);
    const why =
      distinct.length === 0
        ? "its conditions contradict each other"
        : `${distinct.map(({ text }) => text).join(" or ")} decides first`;
    const names = [...opcodes].slice(0, 3).join(", ") + (opcodes.size > 3 ? " and the rest" : "");
    const notes = distinct.map((hider) => ({ message: "this rule hides it", span: spanOf(compiled.files, hider) }));
    const message = `${source.text} can never fire for ${names}: ${why}`;
    return [{ severity: "warning", code: "never-fires", message, span: spanOf(compiled.files, source), notes }];
  });
}
