/** Evaluates a Meaning's effect. Each part is evaluated when first needed and only once, so a named load is one access. */
import type { TdRecord } from "../../../../dsl/index.js";
import type { HookCall, InstrRef, OperandRef } from "../../../../runtime/engine/index.js";
import { scalar, type LLT } from "../../../../runtime/mir/index.js";
import type { OperatorName } from "../../../../runtime/passes/operators.js";
import { performOnMachine } from "../semantics/generic.js";
import { unspecified } from "../semantics/obstacles.js";
import { integer, isTerm, truth, unsigned } from "../semantics/unbounded.js";
import { regroup, type Contents } from "../semantics/contents.js";
import type { Situation } from "../situation/situation.js";
import { SymbolicEvaluator } from "../situation/symbolic-evaluator.js";
import {
  asInteger,
  asValue,
  fault,
  fixed,
  immediate,
  isFloatType,
  located,
  open,
  resultOf,
  retyped,
  shapeOf,
  typeIn,
  type Datum,
} from "./datum.js";
import { effectsOf, type Effect, type EffectBody } from "./effect.js";
import type { Machine } from "./machine.js";
import { comparison, operationDatum } from "./operations.js";
import { SPECIAL_FORMS } from "./special-forms.js";

export type Names = ReadonlyMap<string, () => Datum>;

/** Evaluates a field of a record, such as a Meaning's `Effect`, and gives a fault the place of that record. */
export function evaluateField(machine: Machine, record: TdRecord, field: string, names: Names = new Map()): Datum {
  const body = effectsOf(machine.catalogue.description)(record.dag(field));
  return located(record.span, () => new EffectEvaluator(machine, body, names).evaluate(body.root));
}

/** What an `IntrinsicMeaning` gives for these arguments, as results of these types. */
export function intrinsicResults(
  machine: Machine,
  meaning: TdRecord,
  args: readonly Datum[],
  types: readonly LLT[],
): Contents[] {
  return located(meaning.span, () => {
    const parameters = meaning.dag("Parameters").names;
    if (parameters.length !== args.length) fault(`the intrinsic has ${args.length} parameters`);
    const names = new Map(parameters.map((name, i) => [name ?? "", (): Datum => args[i]]));
    if (types.length > 0) names.set("dst", () => ({ kind: "type", type: types[0].shape }));
    const effect = evaluateField(machine, meaning, "Effect", names);
    return types.map((type, i) => {
      const value = resultOf(effect, i, type.shape) ?? fault(`there is no result ${i}`);
      return regroup(retyped(fixed(value), type.shape, machine.world).values, type);
    });
  });
}

const isValue = (datum: Datum): boolean => datum.kind === "values" || (datum.kind === "open" && !datum.integer);

class EffectEvaluator {
  /** Null while it is being evaluated. */
  private readonly known = new Map<Effect, Datum | null>();

  constructor(
    private readonly machine: Machine,
    private readonly body: EffectBody,
    private readonly names: Names,
  ) {}

  evaluate(effect: Effect): Datum {
    const known = this.known.get(effect);
    if (known !== undefined) return known ?? fault("a named value depends on itself");
    this.known.set(effect, null);
    const { span } = effect;
    const made = located(span, () => this.compute(effect));
    const datum: Datum =
      span && made.kind === "open" ? { ...made, at: (type) => located(span, () => made.at(type)) } : made;
    this.known.set(effect, datum);
    return datum;
  }

  private compute(effect: Effect): Datum {
    const { machine } = this;
    const args = effect.args.map((arg) => (): Datum => this.evaluate(arg));
    switch (effect.kind) {
      case "name": {
        const labelled = this.body.labels.get(effect.name);
        if (labelled) return this.evaluate(labelled);
        return (this.names.get(effect.name) ?? fault(`there is no operand or value named $${effect.name}`))();
      }
      case "register":
        return machine.physicalDatum(effect.record);
      case "condition":
        return { kind: "text", text: effect.record.name, record: effect.record };
      case "type":
        return { kind: "type", type: this.shapeOf(effect.record) ?? fault(`${effect.record.name} has no size`) };
      case "cast": {
        const type = this.shapeOf(effect.record);
        return type ? { ...retyped(args[0](), type, machine.world), isFloat: isFloatType(effect.record) } : args[0]();
      }
      case "special":
        return SPECIAL_FORMS[effect.form](machine, ...args);
      case "fragment": {
        const names = new Map(effect.parameters.map((name, i) => [name, args[i]]));
        return new EffectEvaluator(machine, effect.body, names).evaluate(effect.body.root);
      }
      case "intrinsic":
        return this.intrinsic(effect.record, spliced(args));
      case "opcode":
        return this.opcode(effect.name, spliced(args));
      case "expression":
        return this.expression(effect, args);
    }
  }

  private shapeOf(record: TdRecord): LLT | null {
    return record.name === "iPTR" ? scalar(this.machine.pointerBits) : shapeOf(record);
  }

  private opcode(name: string, data: readonly Datum[]): Datum {
    if (name === "G_ICMP" || name === "G_FCMP") return comparison(this.machine, data[0], data[1], data[2], name);
    return operationDatum(this.machine.desc(name), data, this.machine.world);
  }

  private expression({ expr, sort, opcode }: Effect & { kind: "expression" }, args: readonly (() => Datum)[]): Datum {
    if (opcode && spliced(args).some(isValue)) return this.opcode(opcode, spliced(args));
    if (expr.kind === "not" && args.length === 1 && args[0]().kind !== "test") {
      return this.opcode("G_XOR", [args[0](), immediate(integer(-1))]);
    }
    const value = new DatumEvaluator(this.machine.situation, args).evaluate(expr);
    if (sort === "operand") return value as Datum;
    if (isTerm(value)) return sort === "bool" ? { kind: "test", holds: value } : immediate(value);
    return typeof value === "string" ? { kind: "text", text: value } : { kind: "type", type: (value as LLT).shape };
  }

  private intrinsic(record: TdRecord, data: readonly Datum[]): Datum {
    const { machine } = this;
    const { intrinsic: name, opcode, defs, uses } = machine.catalogue.description.signature(record);
    const args = data.map((datum, i) => {
      const type = uses[i]?.type ? shapeOf(uses[i].type) : scalar(64);
      return type ? retyped(datum, type, machine.world).values[0] : asValue(datum);
    });
    const results = defs.map(({ type }) => (type ? shapeOf(type) : null));
    const meaning = machine.catalogue.intrinsicMeaning(name ?? "");
    const run = (type: LLT): Contents[] => {
      const types = results.map((result) => result ?? type);
      const given = args.map((arg, i) => (uses[i]?.role === "other" ? data[i] : fixed(arg)));
      if (meaning) return intrinsicResults(machine, meaning, given, types);
      return performOnMachine({ opcode: opcode.slice(2), name, types, args, world: machine.world }, false);
    };
    return results.includes(null) ? open(args[0]?.type ?? null, run) : { kind: "values", values: run(scalar(1)) };
  }
}

function spliced(args: readonly (() => Datum)[]): Datum[] {
  return args.map((arg) => arg()).flatMap((datum) => (datum.kind === "list" ? datum.items : datum));
}

/** Expressions whose operands are the data of a Meaning. */
class DatumEvaluator extends SymbolicEvaluator {
  constructor(
    situation: Situation,
    private readonly operands: readonly (() => Datum)[],
  ) {
    super(situation);
  }

  protected leaf(expr: OperandRef | InstrRef | HookCall): Datum {
    if (expr.kind === "hook") return unspecified(`a Meaning asks the hook ${expr.name}`);
    return expr.kind === "operand" ? this.operands[expr.index]() : fault("a Meaning has no matched instruction");
  }

  protected inspect(name: OperatorName, [operand]: readonly unknown[]): unknown {
    const datum = operand as Datum;
    switch (name) {
      case "valueOf":
        if (datum.kind === "text") return integer(Number(datum.text === "true"));
        return datum.kind === "test" ? unsigned(datum.holds) : asInteger(datum);
      case "typeOf":
        return typeIn(datum);
      case "keyOf":
        return datum.kind === "text" ? datum.text : fault("a text is needed here");
      case "holdsConstant":
      case "holdsRegister":
        return truth((datum.kind === "open" && !!datum.integer) === (name === "holdsConstant"));
      default:
        return fault(`'${name}' cannot stand in a Meaning`);
    }
  }
}
