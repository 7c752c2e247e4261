/** The instructions in a result: generic ones, whose types are worked out, and a target's, whose classes are given. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { Span, TdRecord } from "../../../dsl/index.js";
import { op, typeExpr, type Arg, type Expr, type OperandRef } from "../../../runtime/engine/index.js";
import { ANY_OPERAND, bankName, type Description, type OperandInfo, type Signature } from "../../model/index.js";
import { predicateOf, type Item } from "../expr/import-expr.js";
import type { ResultImporter } from "./importer.js";
import { buildPseudo, isPseudo } from "./pseudos.js";
import type { ResultScope } from "./scope.js";
import { builtFrom, type Built, type Want } from "./steps.js";
import { completeTypes, type TypeAssignment } from "./types.js";

export interface Call {
  readonly signature: Signature;
  readonly args: readonly Item[];
  readonly span?: Span;
  /** The registers that hold the results after the explicit ones, if not the first that the instruction writes. */
  readonly fixed?: readonly TdRecord[];
}

/** Undefined unless the operator builds an instruction. */
export function callOf(description: Description, operator: TdRecord, args: readonly Item[]): Call | undefined {
  if (operator.isA("Instruction") || operator.isA("Intrinsic"))
    return { signature: description.signature(operator), args };
  const code = args[2]?.value;
  if (operator.name !== "setcc" || code?.kind !== "def" || !code.record.isA("CondCode")) return undefined;
  const opcode = predicateOf(code.record, false) ? "G_ICMP" : "G_FCMP";
  return { signature: description.signatureNamed(opcode), args: [args[2], args[0], args[1]] };
}

/** Takes a final `variable_ops` off a call, and gives the first of the root's operands that it stands for. */
function splitRest({ firstUnmatched }: ResultImporter, call: Call): { call: Call; rest?: number } {
  const last = call.args.at(-1)?.value;
  if (last?.kind !== "def" || last.record.name !== "variable_ops") return { call };
  if (firstUnmatched === undefined || !call.signature.hasMoreUses) {
    const message = "a result can end in variable_ops only if the source and the instruction's operands do";
    throw errorAt("operand-count", message, call.span);
  }
  return { call: { ...call, args: call.args.slice(0, -1) }, rest: firstUnmatched };
}

export function buildInstruction(importer: ResultImporter, written: Call, want: Want, scope: ResultScope): Built {
  const { call, rest } = splitRest(importer, written);
  const { signature, args } = call;
  if (isPseudo(signature.opcode)) return buildPseudo(importer, call, want, scope);
  if (signature.opcode === "G_CONSTANT" && args.length === 1) {
    return importer.constant(importer.expressions.as("int", args[0], scope), { ...want, role: "register" });
  }
  const places = placesOf(importer, call, scope);
  const types = signature.isGeneric ? assignTypes(importer, call, scope, want) : [];
  const typeOf = ({ typeIndex }: OperandInfo): Expr | undefined => (typeIndex < 0 ? undefined : types[typeIndex]);
  const uses: Arg[] = signature.intrinsic ? [{ kind: "intrinsic", value: signature.intrinsic }] : [];
  for (let i = 0; i < places.length; i++) {
    const { place, item } = places[i];
    const { role, regClass } = place;
    const bank = signature.isGeneric ? want.bank : undefined;
    const { isGeneric, record } = signature;
    const wanted = { role, regClass, bank, type: typeOf(place), isGeneric, user: record.name };
    uses.push(...importer.build(item, withOwnBank(importer, place, wanted), scope).args);
  }
  if (signature.opcode === "G_FCONSTANT" && uses[0].kind === "imm" && types[0])
    uses[0] = { kind: "imm", value: op("signExtend", uses[0].value, op("bitsOf", types[0])) };

  const count =
    signature.hasMoreDefs && signature.defs.length > 0 ? Math.max(2, want.into?.length ?? 0) : signature.defs.length;
  const resultTypes: (Expr | undefined)[] = [];
  const defs: Arg[] = [];
  const results: OperandRef[] = [];
  for (let index = 0; index < count; index++) {
    const place = signature.defs[index] ?? signature.defs[0];
    const type = (resultTypes[index] = signature.isGeneric
      ? typeOf(place)
      : index === 0
        ? (want.type ?? classType(importer, place, want))
        : undefined);
    if (signature.isGeneric && !type && want.into?.[index] === undefined) {
      throw errorAt(
        "ambiguous-type",
        `nothing gives a type to the result of '${signature.record.name}'; cast it, or use ofType`,
        call.span,
      );
    }
    const regClass = signature.isGeneric ? (index === 0 ? want.regClass : undefined) : place.regClass;
    const bank = place.regClass?.isAllocatable && !want.isGeneric ? undefined : want.bank;
    const wanted = withOwnBank(importer, place, { role: "register", into: want.into, type, regClass, bank });
    const optional = want.into?.[index] === undefined ? optionalDefinition(place) : undefined;
    if (optional) {
      defs.push(optional);
      continue;
    }
    const destination = importer.steps.destination(wanted, index);
    defs.push(destination[0]);
    results.push(destination[1]);
  }
  importer.steps.add(signature.opcode, defs, uses, rest);
  return builtFrom([...results, ...fixedResults(importer, call, want, count)], resultTypes);
}

/** An `OptionalDefOperand` among the results is its default register, or none. */
function optionalDefinition({ defaultValue }: OperandInfo): Arg | undefined {
  const register = defaultValue?.kind === "dag" ? defaultValue.args[0] : defaultValue;
  if (register?.kind !== "def") return undefined;
  return { kind: "phys", value: register.record.name === "zero_reg" ? "noreg" : register.record.name.toLowerCase() };
}

function withOwnBank({ description }: ResultImporter, { record }: OperandInfo, want: Want): Want {
  if (!record?.isA("BankOperand")) return want;
  const type = typeExpr(description.valueType(record.def("Type")).text);
  return { ...want, role: "register", bank: bankName(record.def("Bank")), type };
}

/** A generic instruction that reads a target instruction's result needs it to have some type. */
function classType({ description }: ResultImporter, { regClass }: OperandInfo, want: Want): Expr | undefined {
  const first = want.isGeneric ? regClass?.record.defs("RegTypes")[0] : undefined;
  return first && typeExpr(description.valueType(first).shape);
}

/** Results that are wanted beyond the explicit ones are copied from the registers that the instruction writes. */
function fixedResults(
  importer: ResultImporter,
  { signature, fixed }: Call,
  want: Want,
  explicit: number,
): OperandRef[] {
  const wanted = want.into?.length ?? (want.user ? 1 : 0);
  if (wanted <= explicit || signature.isGeneric) return [];
  const registers = fixed ?? signature.record.defs("Defs");
  return registers.slice(0, wanted - explicit).map((register, i) => {
    const index = explicit + i;
    return importer.steps.readPhysical(register, {
      ...want,
      into: want.into?.slice(index),
      type: index === 0 ? want.type : undefined,
    });
  });
}

interface Filled {
  readonly place: OperandInfo;
  readonly item: Item;
}

/** Pairs what is written with the instruction's operands. Those that have defaults may be left out. */
function placesOf(importer: ResultImporter, { signature, args, span }: Call, scope: ResultScope): Filled[] {
  const { uses, hasMoreUses } = signature;
  const widths = args.map((arg) => importer.width(arg, scope));
  const given = widths.reduce((sum, width) => sum + width, 0);
  const optional = uses.filter(({ defaultValue }) => defaultValue).length;
  const required = uses.length - optional;
  const lastRequired = uses.findLastIndex(({ defaultValue }) => !defaultValue);
  const fits =
    given === uses.length || (given >= required && (hasMoreUses || given - required < uses.length - lastRequired));
  if (!fits) {
    const count = optional > 0 ? `${required} operands and ${optional} optional ones` : `${required} operands`;
    // LLVM does not count what a complex pattern yields.
    const code =
      importer.description.isForLlvm && args.length === uses.length ? "unsupported-pattern" : "operand-count";
    throw errorAt(code, `'${signature.record.name}' takes ${count}, not ${given}`, span);
  }
  const places: Filled[] = [];
  const repeated =
    signature.isGeneric && !signature.intrinsic && uses.at(-1)?.role === "register"
      ? uses[uses.length - 1]
      : ANY_OPERAND;
  for (let position = 0, next = 0; position < uses.length || next < args.length;) {
    const place = uses[position] ?? repeated;
    const isLeftOut = place.defaultValue && given < uses.length && (position < lastRequired || next >= args.length);
    places.push({ place, item: isLeftOut ? { value: place.defaultValue } : args[next] });
    position += isLeftOut ? 1 : widths[next++];
  }
  return places;
}

function assignTypes(importer: ResultImporter, call: Call, scope: ResultScope, want?: Want): TypeAssignment {
  const { defs, uses } = call.signature;
  const types: TypeAssignment = [];
  const assign = (place: OperandInfo | undefined, type: () => Expr | undefined): void => {
    if (place && place.typeIndex >= 0) types[place.typeIndex] ??= type();
  };
  want?.into?.forEach((ref, i) => assign(defs[i], () => op("typeOf", ref)));
  assign(defs[0], () => want?.type);
  for (const place of [...defs, ...uses]) {
    const fixed = place.type && importer.description.valueType(place.type);
    if (fixed?.size) assign(place, () => typeExpr(fixed.text));
  }
  call.args.forEach((arg, i) => assign(uses[i] ?? uses.at(-1), () => importer.hint(arg, scope)));
  const completed = completeTypes(call.signature, types);
  if (want && defs.length > 0)
    assign(defs[0], () =>
      classType(importer, { ...ANY_OPERAND, regClass: want.regClass }, { ...want, isGeneric: true }),
    );
  return completeTypes(call.signature, completed);
}

export function resultTypeHint(
  importer: ResultImporter,
  call: Call,
  scope: ResultScope,
  index: number,
): Expr | undefined {
  const { defs, isGeneric } = call.signature;
  const place = defs[index] ?? defs[0];
  return isGeneric && place ? assignTypes(importer, call, scope)[place.typeIndex] : undefined;
}
