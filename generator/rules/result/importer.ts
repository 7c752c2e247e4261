/** Turns a result dag into steps. It serves patterns, operand forms, lowerings and combines alike. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { asBigint, type DagValue, type TdRecord } from "../../../dsl/index.js";
import { spellValue } from "../../../dsl/values/print.js";
import { intExpr, op, typeExpr, type Arg, type Expr } from "../../../runtime/engine/index.js";
import { bankName, checkCast, type Description, type RegisterClass } from "../../model/index.js";
import { typeOfBinding, type Binding, type Bindings } from "../bindings.js";
import { ExprImporter, isExprOperator, itemsOf, operatorOf, predicateOf, type Item } from "../expr/import-expr.js";
import { convert } from "../expr/sorts.js";
import { buildInstruction, callOf, resultTypeHint } from "./instructions.js";
import { ResultScope } from "./scope.js";
import { builtFrom, Steps, type Built, type Want } from "./steps.js";
import { hookOf, uncast } from "./transforms.js";

export class ResultImporter {
  readonly steps: Steps;
  readonly expressions: ExprImporter;
  readonly scope: ResultScope;
  /** If the source's root ends in `variable_ops`: the first of the operands that this stands for. */
  firstUnmatched: number | undefined;

  constructor(
    readonly description: Description,
    bindings: Bindings,
    /** Whether the result is of a selection pattern, where registers have banks. */
    readonly isSelection: boolean,
    /** Told where each matched value is used, from which its type and bank may follow. */
    private readonly onUse: (binding: Binding, want: Want, stated: TdRecord | undefined) => void = () => {},
  ) {
    this.steps = new Steps(description);
    this.expressions = new ExprImporter(description);
    this.scope = new ResultScope(this.expressions, bindings);
  }

  build(item: Item, want: Want, scope = this.scope): Built {
    const { value, name } = item;
    if (value?.kind !== "dag")
      return name === undefined ? this.leaf(item, want, scope) : this.reference(item, name, want, scope);
    // `(leaf:$x)` is `leaf:$x`.
    const label = value.args.length === 0 && !operatorOf(value).isA("Instruction") ? (value.name ?? name) : undefined;
    if (label !== undefined && scope.find(label)) return this.reference({ value: value.operator }, label, want, scope);
    const built = this.call(operatorOf(value), itemsOf(value), want, scope, value);
    for (const label of [value.name, name]) {
      // LLVM's descriptions sometimes repeat a source's name on a cast of it.
      if (label !== undefined && !scope.find(label)) this.bind(label, built, scope);
    }
    return built;
  }

  /** The type that a value has of itself, whatever its place. */
  hint({ value, name }: Item, scope: ResultScope): Expr | undefined {
    if (value?.kind !== "dag") {
      const entry = name === undefined ? undefined : scope.find(name);
      if (entry?.kind === "pending") return this.hint(entry.item, entry.scope);
      return entry && !entry.isImmediate && entry.node?.isRegister !== false ? typeOfBinding(entry) : undefined;
    }
    const operator = operatorOf(value);
    const args = itemsOf(value);
    if (operator.isA("ValueType")) return typeExpr(this.description.valueType(operator).text);
    if (operator.name === "ofType") return this.expressions.as("type", args[0], scope);
    if (operator.name === "sequence" || operator.isA("RegisterBank")) return this.hint(args.at(-1) ?? {}, scope);
    if (operator.name === "resultAt" && args.length === 2) {
      const index = resultIndex(value);
      const entry = args[1].name === undefined ? undefined : scope.find(args[1].name);
      if (entry && entry.kind !== "pending") return entry.results && op("typeOf", entry.results[index]);
      const inner = args[1].value;
      const call = inner?.kind === "dag" ? callOf(this.description, operatorOf(inner), itemsOf(inner)) : undefined;
      return call && resultTypeHint(this, call, scope, index);
    }
    if (isFragment(operator)) return this.hint(...scope.enter(operator, args, value));
    const call = callOf(this.description, operator, args);
    return call && resultTypeHint(this, call, scope, 0);
  }

  /** How many operands a value stands for. */
  width({ value, name }: Item, scope: ResultScope): number {
    if (value?.kind === "dag" && value.args.length > 0)
      return operatorOf(value).isA("ComplexPattern") || operatorOf(value).isA("Operand") ? value.args.length : 1;
    const label = value?.kind === "dag" ? (value.name ?? name) : name;
    const entry = label === undefined ? undefined : scope.find(label);
    return entry?.kind === "pending" ? this.width(entry.item, entry.scope) : (entry?.parts?.length ?? 1);
  }

  constant(value: Expr, want: Want): Built {
    if (want.role !== "register") return { args: [{ kind: "imm", value }] };
    const first = want.regClass?.record.defs("RegTypes")[0];
    const type = want.type ?? (first && typeExpr(this.description.valueType(first).shape));
    if (!type)
      throw errorAt(
        "ambiguous-type",
        `nothing gives a type to a constant${want.user ? ` of '${want.user}'` : ""}; cast it, or use ofType`,
      );
    if (!this.isSelection || !(want.regClass ?? want.bank ?? want.into))
      return { args: [{ kind: "constant", value, type }], types: [type] };
    return builtFrom(
      [
        this.steps.value("G_CONSTANT", { ...want, type }, [
          { kind: "imm", value: op("signExtend", value, op("bitsOf", type)) },
        ]),
      ],
      [type],
    );
  }

  /** Later uses of the name share the value. A constant is simply made again. */
  private bind(name: string, { args, results, types }: Built, scope: ResultScope): void {
    const [arg] = args;
    if (args.length === 1 && arg.kind === "operand")
      scope.set(name, { kind: "value", ref: arg, results, type: types?.[0] });
  }

  private reference({ value }: Item, name: string, want: Want, scope: ResultScope): Built {
    const entry = scope.get(name);
    if (entry.kind === "pending") {
      const built = this.build(entry.item, { ...want, into: undefined }, entry.scope);
      if (entry.item.value?.kind === "dag") this.bind(name, built, scope);
      return built;
    }
    const record = value?.kind === "def" ? value.record : undefined;
    // The name of a whole operation stands for what its fragment's transform makes of it.
    const fragments = entry.node?.shape.kind === "instr" && this.description.isForLlvm ? entry.node.tree.fragments : [];
    const transform = [record, ...fragments.map((it) => it.record)]
      .map((it) => (it?.isSet("OperandTransform") ? it.def("OperandTransform") : undefined))
      .find((it) => it && it.name !== "NOOP_SDNodeXForm");
    if (transform) return this.transform(transform, [{ name }], want, scope);
    this.onUse(entry, want, record?.isA("ValueType") ? record : want.stated);
    if (entry.parts) return { args: entry.parts };
    if (entry.symbol !== undefined && (!want.isGeneric || want.role !== "register")) return { args: [entry.symbol] };
    const isInRegister = !entry.isRoot && !entry.isImmediate;
    if (entry.kind === "constant" && (want.role !== "register" || !isInRegister)) {
      return this.constant(op("valueOf", entry.ref), {
        ...want,
        type: want.type ?? (entry.isRoot ? typeOfBinding(entry) : undefined),
      });
    }
    if (entry.isRoot) throw errorAt("bad-result", `$${name} is what the rule replaces, so its result cannot use it`);
    return { args: [entry.ref], results: entry.results, types: [typeOfBinding(entry)] };
  }

  private leaf(item: Item, want: Want, scope: ResultScope): Built {
    const { value } = item;
    const only = (arg: Arg): Built => ({ args: [arg] });
    if (value?.kind === "string") return only({ kind: "text", value: value.value });
    const record = value?.kind === "def" ? value.record : undefined;
    if (record?.name === "zero_reg") return only({ kind: "phys", value: "noreg" });
    if (record?.name === "undef_tied_input")
      return builtFrom([this.steps.value("IMPLICIT_DEF", want, [])], [want.type]);
    if (record?.isA("PatFrags") && !isExprOperator(record))
      return this.call(record, [], want, scope, record.dag("Operands"));
    if (record?.isA("SubRegIndex")) return only({ kind: "text", value: `%subreg.${record.name.toLowerCase()}` });
    if (record?.isA("Register")) {
      const needsCopy = want.isGeneric === true || want.into !== undefined;
      return needsCopy
        ? builtFrom([this.steps.readPhysical(record, want)], [want.type])
        : only({ kind: "phys", value: record.name.toLowerCase() });
    }
    if (record?.isA("CondCode")) {
      const isFloat = want.user === "G_FCMP";
      const key = predicateOf(record, isFloat);
      if (!key) throw errorAt("bad-result", `'${record.name}' is no predicate of ${isFloat ? "floats" : "integers"}`);
      return only({ kind: isFloat ? "floatpred" : "intpred", value: key });
    }
    const call = record && callOf(this.description, record, []);
    return call
      ? buildInstruction(this, call, want, scope)
      : this.constant(this.expressions.as("int", item, scope), want);
  }

  private call(operator: TdRecord, args: readonly Item[], want: Want, scope: ResultScope, dag: DagValue): Built {
    const call = callOf(this.description, operator, args);
    if (call)
      return buildInstruction(this, { signature: call.signature, args: call.args, span: dag.span }, want, scope);
    const special = this.special(operator.name, args, want, scope, dag);
    if (special) return special;
    if (operator.isA("ValueType") || operator.isA("RegisterBank")) {
      checkCast(operator, args.length, dag.span);
      return this.build(args[0], this.cast(operator, want), scope);
    }
    if (operator.isA("SDNodeXForm")) return this.transform(operator, args, want, scope);
    if (isFragment(operator)) {
      const [body, inner] = scope.enter(operator, args, dag);
      return this.build(body, want, inner);
    }
    if (isExprOperator(operator)) return this.constant(this.expressions.as("int", { value: dag }, scope), want);
    if (operator.isA("ComplexPattern") || operator.isA("Operand"))
      return { args: args.flatMap((arg) => this.build(arg, { role: "any" }, scope).args) };
    throw errorAt(
      "bad-result",
      `'${operator.name}' cannot stand in a result; an instruction is written as its opcode, such as G_ADD`,
      dag.span,
    );
  }

  private special(
    name: string,
    args: readonly Item[],
    want: Want,
    scope: ResultScope,
    dag: DagValue,
  ): Built | undefined {
    const malformed = (form: string): Error => errorAt("operand-count", `this is written (${name} ${form})`, dag.span);
    const needs = (holds: boolean, form: string): void => {
      if (!holds) throw malformed(form);
    };
    switch (name) {
      case "node":
        needs(args.length === 1, "value");
        return this.build(args[0], want, scope);
      case "sequence":
        needs(args.length > 0, "first, ..., last");
        for (const arg of args.slice(0, -1)) this.build(arg, { role: "register" }, scope);
        return this.build(args[args.length - 1], want, scope);
      case "ofType":
        needs(args.length === 2, "type, value");
        return this.build(args[1], { ...want, type: this.expressions.as("type", args[0], scope) }, scope);
      case "resultAt": {
        needs(args.length === 2, "index, instruction");
        const index = resultIndex(dag);
        const { results, types } = this.build(args[1], { role: "register" }, scope);
        if (results?.[index] === undefined)
          throw errorAt("bad-result", `this instruction has no result ${index}`, dag.span);
        return builtFrom([results[index]], [types?.[index]]);
      }
      case "copyTo": {
        const register = args[0]?.value;
        needs(args.length === 2 && register?.kind === "def" && register.record.isA("Register"), "REGISTER, value");
        const { record } = register as { record: TdRecord };
        const { registers } = this.description;
        const regClass = registers.classOfRegister(registers.sets.register(record));
        const bank = (regClass && registers.ownBankOf(regClass)) ?? undefined;
        const type = args[1].name === undefined && regClass ? typeExpr(`s${regClass.bits}`) : undefined;
        this.steps.add(
          "COPY",
          [{ kind: "phys", value: record.name.toLowerCase() }],
          this.build(args[1], { role: "register", bank, type }, scope).args,
        );
        return { args: [], results: [] };
      }
      case "symbolRef": {
        needs(args.length === 2 || args.length === 3, '$symbol, "target-flags", offset');
        const [symbol] = this.build(args[0], { role: "other" }, scope).args;
        const flags = args[1].value;
        if (symbol.kind !== "operand" || flags?.kind !== "string") throw malformed('$symbol, "target-flags", offset');
        const offset = args[2] ? this.expressions.as("int", args[2], scope) : intExpr(0);
        return { args: [{ kind: "symbol", operand: symbol, targetFlags: flags.value, offset }] };
      }
      default:
        return undefined;
    }
  }

  private cast(cast: TdRecord, want: Want): Want {
    const { description } = this;
    if (cast.isA("RegisterBank")) return { ...want, bank: bankName(cast) };
    const type = description.valueType(cast);
    if (type.size === 0) return want;
    const holds = (regClass: RegisterClass): boolean => description.typesOf(regClass).includes(type);
    const banks = this.isSelection ? description.registers.banks.filter(({ classes }) => classes.some(holds)) : [];
    return {
      ...want,
      stated: cast,
      type: typeExpr(type.text),
      bank: want.bank ?? (banks.length === 1 ? banks[0].name : undefined),
    };
  }

  private transform(transform: TdRecord, args: readonly Item[], want: Want, scope: ResultScope): Built {
    if (transform.isA("Formula")) {
      const value = convert(this.expressions.call(transform, args, scope), "int");
      if (value === undefined)
        throw errorAt("expression-sort", `'${transform.name}' must give an integer`, transform.span);
      return this.constant(value, want);
    }
    const [only] = args.length === 1 ? args.map(uncast) : [];
    const matched = only?.name === undefined || only.value?.kind === "dag" ? undefined : scope.find(only.name);
    const translated =
      matched?.kind === "constant" && this.description.codeReader.transform(transform, this.description, matched.ref);
    if (translated) return this.constant(translated, want);
    const { name, code, refs } = hookOf(this, transform, args, scope);
    return {
      args: [
        { kind: "hook", name: this.description.declareHook(name, "OperandHook", transform.span, code), args: refs },
      ],
    };
  }
}

/** LLVM defines some expression operators, such as `not`, as fragments. */
function isFragment(record: TdRecord): boolean {
  return record.isA("PatFrags") && !isExprOperator(record);
}

function resultIndex(dag: DagValue): number {
  const index = asBigint(dag.args[0]);
  if (index === undefined) throw errorAt("bad-result", `${spellValue(dag.args[0])} is no index of a result`, dag.span);
  return Number(index);
}
