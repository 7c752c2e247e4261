/** Small faults of the kinds that people make, put into the rows of a rule table. */
import { literalOf } from "../../generator/tools/check/implication.js";
import { op, subexpressions, type Expr } from "../../runtime/engine/index.js";
import type { Arg, BuildStep, Check, RuleRow } from "../../runtime/engine/match/tables.js";
import type { InstructionRow } from "../../runtime/mir/target/tables.js";

export interface Mutant {
  readonly family: string;
  readonly change: string;
  readonly steps?: readonly BuildStep[];
  /** The positions of the checks to leave out. */
  readonly dropped?: readonly number[];
  /** A position among the rule's checks, and what to put there. */
  readonly check?: readonly [number, Check];
}

// prettier-ignore
const NEIGHBOURS = [
  ["ADD", "SUB"], ["Add", "Sub"], ["AND", "OR"], ["And", "Or"], ["XOR", "AND"], ["MIN", "MAX"], ["SHL", "LSHR"],
  ["SLL", "SRL"], ["SHL", "SHR"], ["ROL", "ROR"], ["ROTL", "ROTR"], ["DIV", "REM"], ["CLZ", "CTZ"], ["_LT_", "_LE_"],
];
// prettier-ignore
const SIGNS = [
  ["SEXT", "ZEXT"], ["MOVSX", "MOVZX"], ["SBYTE", "UBYTE"], ["SSHORT", "USHORT"], ["SConvert", "UConvert"],
  ["BFE_I", "BFE_U"], ["LB", "LBU"], ["LH", "LHU"],
];
/** Of each pair, the second does less than the first. */
// prettier-ignore
const WEAKER = {
  "a weaker ordering": [[/_(AQRL|AQ|RL)$/, ""], [/^FENCE_TSO$/, "MEMBARRIER"], [/^MFENCE$/, "MEMBARRIER"]],
  "an access that needs alignment": [[/^MOVUPS/, "MOVAPS"]],
  "another address space": [[/^FLAT_(LOAD|STORE)/, "GLOBAL_$1"]],
} as const;
const INVERSES = { ult: "uge", slt: "sge", sgt: "sle", ne: "eq" };
/** Exchanging the operands of these changes nothing. */
const SYMMETRIC = /ADD(?!_UW)|ADC|MUL|MAD|FMA|AND(?!N)|OR(?!N)|MIN|MAX|TEST|EQ|NE(?![GA])|_LG_|AVG|XCHG/i;

const bothWays = (pairs: string[][]) => pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]);
const isRegister = (arg: Arg) => arg.kind === "operand" || arg.kind === "constant" || arg.kind === "phys";

function* renamed(
  step: BuildStep,
  pairs: readonly (readonly [string | RegExp, string])[],
  rows: ReadonlyMap<string, InstructionRow>,
) {
  const shape = (name: string) => JSON.stringify([rows.get(name)?.defs, rows.get(name)?.operands]);
  for (const [from, to] of pairs) {
    const opcode = step.opcode.replace(from, to);
    if (opcode !== step.opcode && rows.has(opcode) && shape(opcode) === shape(step.opcode))
      return yield { ...step, opcode };
  }
}

function* swapped(step: BuildStep, rows: ReadonlyMap<string, InstructionRow>) {
  const { opcode, defs, uses } = step;
  const kinds = rows.get(opcode)?.operands.slice(defs.length) ?? [];
  const last = uses.findLastIndex(
    (arg, i) => i > 0 && isRegister(arg) && isRegister(uses[i - 1]) && kinds[i] !== null && kinds[i] === kinds[i - 1],
  );
  const isSymmetric =
    SYMMETRIC.test(opcode) || ["eq", "ne"].includes(uses[0] && "value" in uses[0] ? String(uses[0].value) : "");
  if (last < 0 || isSymmetric || JSON.stringify(uses[last]) === JSON.stringify(uses[last - 1])) return;
  yield { ...step, uses: uses.with(last, uses[last - 1]).with(last - 1, uses[last]) };
}

function* inverted(step: BuildStep) {
  const [first] = step.uses;
  if (first?.kind === "intpred" && INVERSES[first.value])
    yield { ...step, uses: step.uses.with(0, { kind: "intpred", value: INVERSES[first.value] }) };
  if (first?.kind === "imm" && step.opcode.startsWith("SETCC"))
    yield { ...step, uses: [{ kind: "imm", value: op("xor", first.value, 1) }] as Arg[] };
}

function* roundedTowardZero(step: BuildStep) {
  if (/^F(ADD|SUB|MUL|DIV|SQRT)_[SD]$/.test(step.opcode))
    yield { ...step, uses: step.uses.with(-1, { kind: "imm", value: op("add", 1, 0) }) as Arg[] };
}

function* intoStackPointer(step: BuildStep) {
  const [result] = step.defs;
  if (result?.kind === "phys" && /^[er][acd]x$/.test(result.value))
    yield { ...step, defs: [{ ...result, value: `${result.value[0]}sp` }] };
}

/** The range of a constant, one longer. */
function widened(test: Expr): Expr | undefined {
  if (!("args" in test) || test.args[0]?.kind !== "valueOf") return undefined;
  const [name, [value, a, b]] = [test.kind, test.args];
  if (name === "inRange") return op(name, value, a, op("add", b, 1));
  if (name === "fitsUnsigned") return op("inRange", value, 0, op("shl", 1, a));
  return name === "fitsSigned"
    ? op("inRange", value, op("shl", -1, op("sub", a, 1)), op("shl", 1, op("sub", a, 1)))
    : undefined;
}

export function mutantsOf(
  rule: RuleRow,
  checks: readonly Check[],
  rows: ReadonlyMap<string, InstructionRow>,
  needsFeatures: (opcode: string) => boolean,
): Mutant[] {
  const hasCarry = rule.roots.some((root) => /^G_[US](ADD|SUB|MUL)[OE]$/.test(root));
  const ofSteps = rule.steps.flatMap((step, i) =>
    Object.entries({
      "swapped operands": [...swapped(step, rows)],
      "a neighbouring opcode": [...renamed(step, bothWays(NEIGHBOURS), rows)],
      "zero for sign extension": [...renamed(step, bothWays(SIGNS), rows)],
      "an inverted carry": hasCarry ? [...inverted(step)] : [],
      "another rounding mode": [...roundedTowardZero(step)],
      "a reserved register": [...intoStackPointer(step)],
      "a false SUBREG_TO_REG":
        step.opcode === "MOV32rr" && rule.steps[i + 1]?.opcode === "SUBREG_TO_REG" ? [{ ...step, opcode: "COPY" }] : [],
      ...Object.fromEntries(Object.entries(WEAKER).map(([family, pairs]) => [family, [...renamed(step, pairs, rows)]])),
    }).flatMap(([family, changed]) =>
      changed.map((it) => ({ family, change: `step ${i} is ${it.opcode}`, steps: rule.steps.with(i, it) })),
    ),
  );
  const ofChecks = rule.checks.flatMap((id, i): Mutant[] => {
    const check = checks[id];
    const test = check.kind === "test" ? widened(check.test) : undefined;
    return test
      ? [{ family: "a range off by one", change: check.name, check: [i, { kind: "test", test, name: "" }] }]
      : [];
  });
  const without = (family: string, isDropped: (test: Expr) => boolean): Mutant[] => {
    const dropped = rule.checks.flatMap((id, i) => {
      const check = checks[id];
      return "test" in check && isDropped(check.test) ? [i] : [];
    });
    return dropped.length > 0 ? [{ family, change: `${dropped.length} conditions fewer`, dropped }] : [];
  };
  const reads = (kind: string) => (test: Expr) => subexpressions(test).some((part) => part.kind === kind);
  const excludesOneBit = (test: Expr) =>
    test.kind === "isGt" && test.args[0].kind === "bitsOf" && literalOf(test.args[1]) === 1n;
  return [
    ...ofSteps,
    ...ofChecks,
    ...(rule.steps.some(({ opcode }) => needsFeatures(opcode))
      ? without("a missing feature", reads("hasFeature"))
      : []),
    ...(rule.steps.length > 0 ? without("a thread-local symbol", reads("isThreadLocalSymbol")) : []),
    ...without("a type of one bit", excludesOneBit),
  ];
}
