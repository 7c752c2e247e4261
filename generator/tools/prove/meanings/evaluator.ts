/** Evaluates the dags of Meanings. Each is evaluated when first needed and only once, so a named load is one access. */
import type { DagValue, TdRecord, Value as TdValue } from "../../../../dsl/index.js";
import { OPERATORS } from "../../../../runtime/passes/operators.js";
import { scalar, vector, type LLT } from "../../../../runtime/mir/types.js";
import { performOnMachine } from "../semantics/generic.js";
import { knownNumber, unspecified } from "../semantics/obstacles.js";
import { applyOperator, either, integer, isEqual, isTerm } from "../semantics/unbounded.js";
import { bitsIn, choose, regroup, valueFrom, type Value } from "../semantics/value.js";
import { and, concat, extract, ite, not, or } from "../terms/build.js";
import { FALSE, TRUE, type Term } from "../terms/term.js";
import { asInteger, asTest, asValue, asValues, fault, fixed, immediate, isFloatType, MeaningFault } from "./datum.js";
import { NOTHING, open, resultOf, shapeOf, typeOfDatum, type Datum } from "./datum.js";
import { intrinsicName } from "./catalogue.js";
import type { Machine } from "./machine.js";
import { operationDatum } from "./operations.js";

export type Lazy = () => Datum;
export type Names = Map<string, Lazy>;

export function lazy(make: Lazy): Lazy {
  let datum: Datum | undefined;
  let isMaking = false;
  return () => {
    if (isMaking && !datum) fault("a named value depends on itself");
    isMaking = true;
    return (datum ??= make());
  };
}

const test = (holds: Term): Datum => ({ kind: "test", holds });

export class Evaluator {
  /** What `copyTo` has written, which takes effect after the instruction. */
  readonly writes: [TdRecord, Term][] = [];

  constructor(private readonly machine: Machine) {}

  evaluate(dag: DagValue, names: Names): Datum {
    return this.prepare(dag, undefined, new Map(names))();
  }

  /** Binds the names that a dag gives, and returns how to evaluate it. */
  private prepare(value: TdValue, label: string | undefined, names: Names): Lazy {
    if (value.kind === "int") return () => immediate(integer(value.value));
    if (value.kind === "bit") return () => immediate(integer(Number(value.value)));
    if (value.kind === "string") return () => ({ kind: "text", text: value.value });
    if (value.kind === "bits") {
      const bits = value.bits.map((bit) => Number(bit.kind === "bit" && bit.value)).reverse();
      return () => immediate(integer(BigInt(`0b0${bits.join("")}`)));
    }
    if (value.kind !== "dag") {
      const record = value.kind === "def" ? value.record : null;
      if (label === undefined)
        return lazy(() => (record ? this.leaf(record, names) : fault("this cannot be evaluated")));
      const named = (): Datum => (names.get(label) ?? fault(`there is no operand or value named $${label}`))();
      return record?.isA("ValueType") ? (): Datum => this.cast(named(), record) : named;
    }
    const args = value.args.map((arg, i) => this.prepare(arg, value.names[i], names));
    const located = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw error instanceof MeaningFault && value.span ? error.at(value.span) : error;
      }
    };
    const result = lazy(() => {
      const { operator } = value;
      const datum = located(() => this.call(operator.kind === "def" ? operator.record : fault("bad operator"), args));
      return datum.kind === "open" ? { ...datum, at: (type) => located(() => datum.at(type)) } : datum;
    });
    for (const name of [value.name, label]) if (name !== undefined) names.set(name, result);
    return result;
  }

  /** What an `IntrinsicMeaning` gives for these arguments, as results of these types. */
  intrinsicResults(meaning: TdRecord, args: readonly Datum[], types: readonly LLT[]): Value[] {
    try {
      const parameters = meaning.dag("Parameters").names;
      if (parameters.length !== args.length) fault(`the intrinsic has ${args.length} parameters`);
      const names: Names = new Map(parameters.map((name, i) => [name ?? "", (): Datum => args[i]]));
      if (types.length > 0) names.set("dst", () => ({ kind: "type", type: types[0].shape }));
      const effect = this.evaluate(meaning.dag("Effect"), names);
      return types.map((type, i) => {
        const value = resultOf(effect, i, type.shape) ?? fault(`there is no result ${i}`);
        return regroup(this.retype(fixed(value), type.shape).values, type);
      });
    } catch (error) {
      throw error instanceof MeaningFault ? error.at(meaning.span) : error;
    }
  }

  holds(predicate: TdRecord, names: Names = new Map()): Term {
    if (predicate.has("Test")) return asTest(this.evaluate(predicate.dag("Test"), names));
    return unspecified(`the condition ${predicate.name} of a Meaning is not an expression`);
  }

  private leaf(record: TdRecord, names: Names): Datum {
    const { machine } = this;
    if (record.isA("Register")) return machine.physicalDatum(record);
    if (record.isA("SubtargetFeature")) return test(machine.hasFeature(record.string("Name")) ? TRUE : FALSE);
    if (record.isA("Predicate")) return test(this.holds(record, names));
    if (record.name === "variable_ops") return (names.get(record.name) ?? fault("the operands are fixed in number"))();
    if (record.name === "zero_reg") return immediate(integer(0));
    const type = record.isA("ValueType") ? shapeOf(record) : null;
    if (type) return { kind: "type", type };
    return record.isA("CondCode") ? { kind: "text", text: record.name, record } : this.call(record, []);
  }

  private call(operator: TdRecord, args: readonly Lazy[]): Datum {
    const special = this.special(operator.name, args);
    if (special) return special;
    if (operator.isA("ValueType")) return this.cast(args[0](), operator);
    if (operator.isA("Formula")) return this.expand(operator, operator.dag("Parameters"), operator.dag("Body"), args);
    const data = args.flatMap((arg) => (operator.isA("PatFrags") && operator.name !== "not" ? [] : itemsOf(arg())));
    const isOnValues = data.some((datum) => datum.kind === "values" || (datum.kind === "open" && !datum.integer));
    const isOpcode = operator.isA("GINodeEquiv") || operator.isA("PatFrags");
    if (OPERATORS.has(operator.name) && !(isOpcode && isOnValues)) return this.expression(operator.name, data);
    if (operator.isA("PatFrags")) {
      return this.expand(operator, operator.dag("Operands"), operator.list("Fragments")[0] as DagValue, args);
    }
    if (operator.isA("Intrinsic")) return this.intrinsic(operator, data);
    if (operator.name === "setcc") return this.compare(data[2], data[0], data[1], null);
    const opcode = operator.isA("GINodeEquiv") ? operator.def("I").name : operator.name;
    if (opcode === "G_ICMP" || opcode === "G_FCMP") return this.compare(data[0], data[1], data[2], opcode);
    if (!opcode.startsWith("G_")) fault(`'${operator.name}' cannot stand in a Meaning`);
    return operationDatum(this.machine.desc(opcode), data, this.machine.world);
  }

  private special(name: string, args: readonly Lazy[]): Datum | null {
    const { machine } = this;
    const arg = (i: number): Datum => (args[i] ?? fault(`'${name}' needs more operands`))();
    const number = (i: number): number => knownNumber(asInteger(arg(i)));
    switch (name) {
      case "results":
        return { kind: "list", items: args.map((item) => item()) };
      case "node":
      case "COPY":
        return arg(0);
      case "sequence":
        return args.map((item) => item()).at(-1) ?? NOTHING;
      case "resultAt": {
        const whole = arg(1);
        if (whole.kind === "list") return whole.items[number(0)];
        return fixed(asValues(whole, null)[number(0)] ?? fault(`there is no result ${number(0)}`));
      }
      case "ofType":
        return this.retype(arg(1), typeOfDatum(arg(0)) ?? fault("this has no type"));
      case "copyTo": {
        const register = machine.registerIn(arg(0)) ?? fault("copyTo needs a physical register");
        const value = arg(1);
        const own = typeOfDatum(arg(0));
        this.writes.push([register, bitsIn(asValue(value, own))]);
        return NOTHING;
      }
      case "bitsAt": {
        const [low, count] = [number(1), args.length > 2 ? number(2) : 1];
        const whole = arg(0);
        const bits = bitsIn(asValue(whole, whole.kind === "open" && whole.integer ? scalar(low + count) : null));
        if (low + count > bits.width && !machine.registerIn(whole)) fault(`this has only ${bits.width} bits`);
        return fixed(valueFrom(extract(machine.world.resize(bits, Math.max(bits.width, low + count)), low, count)));
      }
      case "packBits":
        return fixed(valueFrom(concat(args.map((part) => bitsIn(asValue(part()))))));
      case "caseOf":
        return this.cases(asInteger(arg(0)), args.slice(1));
      case "ifElse":
        return this.either(asTest(arg(0)), args[1], args[2]);
      case "all_of":
        return test(args.reduce((all, next) => (all === FALSE ? all : and(all, asTest(next()))), TRUE));
      case "any_of":
        return test(args.reduce((any, next) => (any === TRUE ? any : or(any, asTest(next()))), FALSE));
      case "thisLane":
        return fixed(valueFrom(machine.lanes.bitOf(bitsIn(asValue(arg(0))))));
      case "laneMask": {
        const bit = bitsIn(asValue(arg(0), scalar(1)));
        return open(scalar(machine.lanes.count), (type) => [valueFrom(machine.lanes.maskOf(bit, type.size))]);
      }
      case "inFirstLane": {
        const value = asValue(arg(0));
        return fixed(valueFrom(machine.inFirstLane(bitsIn(value)), value.type));
      }
      case "valueOf":
        return immediate(asInteger(arg(0)));
      case "typeOf":
        return { kind: "type", type: typeOfDatum(arg(0)) ?? fault("this has no type") };
      case "holdsConstant":
      case "holdsRegister": {
        const operand = arg(0);
        return test((operand.kind === "open" && !!operand.integer) === (name === "holdsConstant") ? TRUE : FALSE);
      }
      default:
        return null;
    }
  }

  private cases(subject: Term, arms: readonly Lazy[]): Datum {
    if (arms.length < 2) return unspecified("a Meaning has no case for an immediate");
    if (subject.op !== "const") knownNumber(subject);
    return isEqual(subject, asInteger(arms[0]())) === TRUE ? arms[1]() : this.cases(subject, arms.slice(2));
  }

  private either(condition: Term, ifTrue: Lazy, ifFalse: Lazy): Datum {
    if (condition.op === "const") return condition === TRUE ? ifTrue() : ifFalse();
    const { world } = this.machine;
    const [guard, written] = [world.guard, this.writes.length];
    const [a, b] = [ifTrue, ifFalse].map((arm, i) => {
      world.guard = and(guard, i === 0 ? condition : not(condition));
      return arm();
    });
    world.guard = guard;
    if (this.writes.length > written || a.kind === "list" || a.kind === "text") knownNumber(condition);
    if (a.kind === "test") return test(ite(condition, a.holds, asTest(b)));
    if (a.kind === "open" && a.integer && b.kind === "open" && b.integer) {
      return immediate(either(condition, a.integer, b.integer), a.natural ?? b.natural);
    }
    const at = (type: LLT | null): ReturnType<typeof choose> => choose(condition, asValue(a, type), asValue(b, type));
    const certain = [a, b].find(({ kind }) => kind === "values");
    return certain ? fixed(at(typeOfDatum(certain))) : open(typeOfDatum(a) ?? typeOfDatum(b), (type) => [at(type)]);
  }

  private expand(operator: TdRecord, parameters: DagValue, body: DagValue, args: readonly Lazy[]): Datum {
    const count = parameters.names.length;
    if (args.length !== count) fault(`'${operator.name}' takes ${count} operands, not ${args.length}`);
    return this.evaluate(body, new Map(parameters.names.map((name, i) => [name ?? "", args[i]])));
  }

  private cast(datum: Datum, record: TdRecord): Datum {
    const type = record.name === "iPTR" ? scalar(this.machine.pointerBits) : shapeOf(record);
    return type ? { ...this.retype(datum, type), isFloat: isFloatType(record) } : datum;
  }

  private retype(datum: Datum, type: LLT): Datum & { kind: "values" } {
    const [value, ...others] = asValues(datum, type);
    const bits = this.machine.world.resize(bitsIn(value), type.size);
    return {
      kind: "values",
      values: [value.type.size >= type.size ? regroup([value], type) : valueFrom(bits, type), ...others],
    };
  }

  private compare(code: Datum | undefined, a: Datum, b: Datum | undefined, opcode: string | null): Datum {
    if (code?.kind !== "text" || !b) return fault("a comparison needs two values and a condition code");
    const field = (name: string): string => code.record?.string(name).slice("ICMP_".length).toLowerCase() ?? code.text;
    const areFloats = [a, b].some((datum) => datum.kind === "values" && datum.isFloat);
    const isFloat = opcode ? opcode === "G_FCMP" : !field("ICmpPredicate") || (areFloats && !!field("FCmpPredicate"));
    const text = field(isFloat ? "FCmpPredicate" : "ICmpPredicate") || fault(`${code.text} does not compare these`);
    return operationDatum(
      this.machine.desc(isFloat ? "G_FCMP" : "G_ICMP"),
      [{ kind: "text", text }, a, b],
      this.machine.world,
    );
  }

  private intrinsic(record: TdRecord, data: readonly Datum[]): Datum {
    const name = intrinsicName(record);
    const shapes = (field: string): (LLT | null)[] => record.defs(field).map((type) => shapeOf(type.def("VT")));
    const properties = record.defs("IntrProperties").map((property) => property.name);
    const isPure = properties.includes("IntrNoMem") && !properties.includes("IntrHasSideEffects");
    const immediates = record.defs("IntrProperties").flatMap((it) => (it.isA("ImmArg") ? [it.int("ArgNo") - 1] : []));
    const args = data.map((datum, i) => {
      const type = immediates.includes(i) ? scalar(64) : (shapes("ParamTypes")[i] ?? null);
      return type ? this.retype(datum, type).values[0] : asValue(datum);
    });
    const results = shapes("RetTypes");
    const meaning = this.machine.catalogue.intrinsicMeaning(name);
    const run = (type: LLT): Value[] => {
      const opcode = isPure ? "INTRINSIC" : "INTRINSIC_W_SIDE_EFFECTS";
      const types = results.map((result) => result ?? type);
      const given = args.map((arg, i) => (immediates.includes(i) ? data[i] : fixed(arg)));
      if (meaning) return this.intrinsicResults(meaning, given, types);
      return performOnMachine({ opcode, name, types, args, world: this.machine.world }, false);
    };
    return results.includes(null)
      ? open(args[0]?.type ?? null, run)
      : { kind: "values", values: run(vector(1, scalar(1))) };
  }

  private expression(name: string, data: readonly Datum[]): Datum {
    const operator = OPERATORS.get(name);
    if (!operator || operator.context === "state") return fault(`'${name}' cannot stand in a Meaning`);
    const { params, arity, result } = operator;
    if (name === "not" && data[0].kind !== "test") return this.expression("xor", [data[0], immediate(integer(-1))]);
    if (arity === "fold" && data.length > 2)
      return this.expression(name, [this.expression(name, data.slice(0, -1)), ...data.slice(-1)]);
    if (arity === "rest" ? data.length < params.length : data.length !== params.length) {
      fault(`'${name}' takes ${params.length} operands, not ${data.length}`);
    }
    const args = data.map((datum, i) => {
      const sort = params[Math.min(i, params.length - 1)];
      if (sort === "int") return asInteger(datum);
      if (sort === "bool") return asTest(datum);
      if (sort === "type") return typeOfDatum(datum) ?? fault("this has no type");
      return datum.kind === "text" ? datum.text : fault("a text is needed here");
    });
    if (name === "pointerIn") this.machine.situation.pointerType(knownNumber(args[0] as Term));
    const value = applyOperator(name, operator, args, this.machine.inexact, this.machine.subtarget);
    if (isTerm(value)) return result === "bool" ? test(value) : immediate(value);
    return typeof value === "string" ? { kind: "text", text: value } : { kind: "type", type: (value as LLT).shape };
  }
}

function itemsOf(datum: Datum): readonly Datum[] {
  return datum.kind === "list" ? datum.items : [datum];
}
