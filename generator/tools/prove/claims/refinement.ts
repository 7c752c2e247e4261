/** What it takes for a replacement to refine its source: wherever the source is defined, it does the same. */
import { fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { Op, Property, regOf, type Instr } from "../../../../runtime/mir/index.js";
import { genericFault } from "../../../../runtime/passes/verify/generic-shapes.js";
import { INPUT, OUTPUT, type Fact, type Situation } from "../situation/situation.js";
import { describeExit, Execution } from "../meanings/execution.js";
import { areClose, isNaN, isSignalling } from "../semantics/float-bits.js";
import { inapplicable, malformed, stop, Stop, unspecified } from "../semantics/obstacles.js";
import { integer, isInRange, minus, signedBounds, unsigned } from "../semantics/unbounded.js";
import { regroup, type Contents } from "../semantics/contents.js";
import type { World } from "../semantics/world.js";
import { type Obligation } from "../semantics/world.js";
import { and, eq, fill, not, or, shift, signBit, sub, zext } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { substitute } from "../terms/rewrite.js";
import { constant, FALSE, subterms, TRUE, variablesOf, type Term } from "../terms/term.js";
import { memoryDemands } from "./memory.js";
import { refuseMissingFeatures } from "./features.js";

/** A longer replacement, such as a division bit by bit, is only tested. */
const MAX_INSTRUCTIONS = 400;

export interface Claim {
  readonly situation: Situation;
  readonly source: readonly Instr[];
  readonly replacement: readonly Instr[];
  /** The rule applies, and the source's behaviour is defined. */
  readonly given: Term;
  readonly demands: readonly Obligation[];
  /** The source's undefined bits, which may be chosen to suit, and the replacement's, which may be anything. */
  readonly choices: readonly Term[];
  readonly undefineds: readonly Term[];
  /** Why a difference between the two sides would show nothing, if it would not. */
  readonly excuse: string | null;
}

/** The source of an instance, executed before the rule changes the function. */
export class SourceRun {
  readonly execution: Execution;
  readonly instrs: readonly Instr[];

  constructor(
    private readonly situation: Situation,
    private readonly originals: readonly Instr[] = situation.fn.blocks[0].instructions(),
  ) {
    this.instrs = originals.map(snapshotOf);
    try {
      this.execution = new Execution(situation, situation.newWorld(null), false).runInstructions(this.instrs);
    } catch (error) {
      throw error instanceof Stop && error.obstacle.kind === "malformed" ? inapplicable() : error;
    }
    const conditions = new Set(situation.facts.length > 0 ? subterms([situation.assumptions]) : []);
    for (const fact of situation.facts) situation.assume(isTrueOf(fact, this.execution.typed(fact.reg), conditions));
  }

  /** Compares with the function as it is now. */
  claim(): Claim {
    try {
      return this.compare();
    } catch (error) {
      if (!(error instanceof Stop) || error.obstacle.kind !== "malformed") throw error;
      const { situation, instrs: source } = this;
      const replacement = situation.fn.blocks.flatMap((block) => block.instructions());
      const demands = [{ holds: FALSE, fault: error.obstacle.reason }];
      const given = situation.assumptions;
      return { situation, source, replacement, given, demands, choices: [], undefineds: [], excuse: null };
    }
  }

  private symbolsAdded(replacement: readonly Instr[], kind: string): string[] {
    const [old, now] = [this.instrs, replacement].map((instrs) =>
      instrs.flatMap(({ ops }) =>
        ops.flatMap((op) => (op.kind === "symbol" && op.value.kind === kind ? [op.value.base] : [])),
      ),
    );
    return now.filter((base) => !old.includes(base));
  }

  private compare(): Claim {
    const { situation, execution } = this;
    const { fn, surroundings } = situation;
    for (const instr of this.originals.toReversed()) if (instr.block && isUnread(instr)) fn.erase(instr);
    const replacement = fn.blocks.flatMap((block) => block.instructions());
    if (replacement.length > MAX_INSTRUCTIONS && !surroundings.strategy.samplesInputs) stop({ kind: "too-long" });
    for (const instr of replacement) {
      if (instr.has(Property.Call)) unspecified("the replacement calls a library function");
      const isChecked = instr.has(Property.Generic) && !surroundings.isSelection;
      const fault =
        isChecked && !situation.symbolic.has(instr.ops[instr.ops.length - 1]) ? genericFault(instr) : undefined;
      if (fault !== undefined) malformed(`it builds a ${instr.desc.name} that is not valid: ${fault}`);
    }
    if (this.symbolsAdded(replacement, "constantPool").length > 0)
      unspecified("it reads a constant that a hook has pooled");
    const before = execution.world;
    const after = situation.newWorld(before);
    refuseMissingFeatures(situation, this.instrs, replacement);
    const { outputs, machine } = new Execution(situation, after, surroundings.isSelection).run();
    if (before.isApproximate || after.isApproximate) situation.isRelaxed = surroundings.strategy.approximates = true;
    const results = execution.outputs.flatMap((value, i) =>
      situation.unread.has(i) ? [] : resultDemands(value, outputs[i], i, situation.isLoose),
    );
    const demands = [
      { holds: not(after.isUndefined), fault: "the replacement has undefined behaviour" },
      ...after.demands,
      ...machine.keeps(execution.machine),
      ...results,
      ...(surroundings.isSelection ? [] : frozenDemands(execution.outputs, outputs, before, after)),
      ...memoryDemands(before, after, this.symbolsAdded(replacement, "frame")),
      ...effectDemands(before, after),
      {
        holds: eq(before.exit, after.exit),
        fault: "the branch differs",
        values: [before.exit, after.exit] as const,
        describe: describeExit,
      },
    ];
    const unmatched = [...before.opaque, ...after.opaque].find(
      (name) => before.opaque.has(name) !== after.opaque.has(name),
    );
    return {
      situation,
      source: this.instrs,
      replacement,
      given: and(situation.assumptions, not(before.isUndefined)),
      demands: demands.filter(({ holds }) => holds !== TRUE),
      choices: before.arbitraries,
      undefineds: after.arbitraries,
      excuse: unmatched ? `${unmatched} has no meaning` : null,
    };
  }
}

function snapshotOf(instr: Instr): Instr {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(instr) as Instr) as Instr, instr);
  return Object.assign(copy, { ops: [...instr.ops] });
}

function isUnread(instr: Instr): boolean {
  const { name } = instr.desc;
  if (name === INPUT || name === OUTPUT || instr.numDefs === 0) return false;
  if (instr.has(Property.MayStore | Property.HasSideEffects) || instr.opcode >= Op.FirstTargetOpcode) return false;
  return instr.ops.slice(0, instr.numDefs).every((operand) => regOf(operand)?.useCount === 0);
}

/** Where the rule's conditions make bounds of a count of sign bits, the fact is put in those terms, which spares the solver. */
function isTrueOf({ kind, term }: Fact, { lanes, type }: Contents, conditions: ReadonlySet<Term>): Term {
  if (kind !== "signBitsOf")
    return and(...lanes.map((lane) => isZero(and(term, kind === "knownZerosOf" ? lane : not(lane)))));
  const rest = sub(constant(type.bits, type.bits), zext(term, type.bits));
  const isSpread = (lane: Term): Term => eq(shift("ashr", lane, rest), fill(signBit(lane), type.bits));
  const [lowest, highest] = signedBounds(minus(integer(type.bits), unsigned(term)));
  const speaksOfBounds =
    type.bits <= 128 && subterms([lowest, highest]).some((it) => it.op === "shl" && conditions.has(it));
  const holds = speaksOfBounds ? (lane: Term): Term => isInRange(lane, lowest, highest) : isSpread;
  return and(isInRange(unsigned(term), integer(1), integer(type.bits)), ...lanes.map(holds));
}

function resultDemands(expected: Contents, given: Contents, index: number, isLoose: boolean): Obligation[] {
  if (given.type.size !== expected.type.size) malformed(`result ${index} has the type ${given.type.text}`);
  const actual = given.type.bits === expected.type.bits ? given : regroup([given], expected.type);
  return expected.lanes.flatMap((wanted, lane) => {
    const what = `${expected.type.isVector ? `lane ${lane} of ` : ""}result ${index}`;
    const got = actual.lanes[lane];
    const areNaNs = (): Term => and(isNaN(wanted), isNaN(got), expected.isQuiet ? not(isSignalling(got)) : TRUE);
    const isFloat = expected.isFloat || (isLoose && fractionBitsOf(wanted.width) > 0);
    const isSame = or(
      eq(wanted, got),
      isFloat ? areNaNs() : FALSE,
      isLoose ? (isFloat ? areClose(wanted, got) : TRUE) : FALSE,
    );
    const isFree = expected.poison[lane];
    return [
      { unless: isFree, holds: not(actual.poison[lane]), fault: `${what} is poison` },
      { unless: isFree, holds: isSame, fault: `${what} differs`, values: [wanted, got] as const },
    ];
  });
}

/** What the source has frozen has one value, so the replacement's may not vary from use to use. */
function frozenDemands(
  expected: readonly Contents[],
  actual: readonly Contents[],
  before: World,
  after: World,
): Obligation[] {
  if (!before.hasFrozen || after.fickle.size === 0) return [];
  const atAnotherUse = new Map([...after.fickle].map((bits) => [bits, after.arbitrary(bits.width)]));
  return expected.flatMap(({ lanes, poison }, i) =>
    lanes.flatMap((wanted, lane) => {
      if (variablesOf(wanted).some((bits) => before.fickle.has(bits))) return [];
      const got = actual[i].lanes[lane];
      return {
        unless: poison[lane],
        holds: eq(got, substitute(got, atAnotherUse)),
        fault: `each use of result ${i} may see another value`,
      };
    }),
  );
}

function effectDemands({ effects: wanted }: World, { effects: got }: World): Obligation[] {
  const names = (effects: World["effects"]): string => effects.map(({ name }) => name).join(", ") || "none";
  if (names(wanted) !== names(got))
    return [{ holds: FALSE, fault: `the effects are ${names(got)}, not ${names(wanted)}` }];
  return wanted.flatMap(({ name, args }, i) =>
    args.map((arg, position) => {
      const values = [arg, zext(got[i].args[position] ?? not(arg), arg.width)] as const;
      return { holds: eq(...values), fault: `operand ${position} of ${name} differs`, values };
    }),
  );
}
