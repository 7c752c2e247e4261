/** The C++ of an existing description. Common one-liners become expressions, and the rest hooks. It is never run. */
import type { TdRecord } from "../../dsl/index.js";
import { ALWAYS, intExpr, op, type Expr } from "../../runtime/engine/index.js";
import type { CodeReader, Description, FragmentMatch } from "../model/index.js";
import {
  asCondition,
  bool,
  converted,
  cppType,
  NotTranslatable,
  parseCpp,
  type CppNames,
  type CppValue,
} from "./cpp-expression.js";
import { subtargetNames, withPlainCalls } from "./subtarget-calls.js";

function untranslatable(): Set<string> {
  return new Set();
}

/** Thousands of patterns may share one piece of code, so a failure is remembered under `key`. */
function attempt<Result>(description: Description, key: string, translate: () => Result): Result | undefined {
  const failed = description.state(untranslatable);
  if (failed.has(key)) return undefined;
  try {
    return translate();
  } catch (error) {
    if (!(error instanceof NotTranslatable)) throw error;
    failed.add(key);
    return undefined;
  }
}

function translatedPredicates(): Map<TdRecord, Expr> {
  return new Map();
}

/** Reads declarations of integers up to a `return`, and gives what is returned with the names that it can use. */
function readBody(code: string, outer: CppNames): [returned: string, names: CppNames] {
  const statements = code
    .replaceAll(/\/\/.*|\/\*[^]*?\*\//g, "")
    .replaceAll(/\(void\)\s*\w+;/g, "")
    .split(";")
    .map((statement) => statement.trim());
  const returned = /^return\b([^]*)$/.exec(statements.at(-2) ?? "");
  if (!returned || statements.at(-1) !== "") throw new NotTranslatable();
  const locals = new Map<string, CppValue>();
  const names: CppNames = (path) => locals.get(path) ?? outer(path);
  for (const statement of statements.slice(0, -2)) {
    const [, typeName, name, initial] = /^(?:const\s+)?(\w+)\s+(\w+)\s*=([^]*)$/.exec(statement) ?? [];
    const type = cppType(typeName ?? "");
    if (!type && typeName !== "auto") throw new NotTranslatable();
    const value = parseCpp(initial, names);
    locals.set(name, type ? converted(value, type) : value);
  }
  return [returned[1], names];
}

/** `Imm` and `N`, for a matched operand. */
function operandNames(description: Description, operand: Expr, isConstant: boolean, isPlainInteger: boolean): CppNames {
  const value: Expr = op("valueOf", operand);
  const subtarget = subtargetNames(description);
  return (path) => {
    if (/^(?:N->|Op\.)?hasOneUse\(\)$/.test(path)) return bool(op("isEq", op("useCountOf", operand), 1));
    const flag = /^N->getFlags\(\)\.has(Disjoint|NoSignedWrap|NoUnsignedWrap|Exact|NonNeg|AllowContract)\(\)$/.exec(
      path,
    )?.[1];
    if (flag) return bool(op("hasFlag", op("defOf", operand), FLAGS[flag]));
    if (!isConstant) return subtarget(path);
    if (/^(?:N->|Imm\.)getSExtValue\(\)$/.test(path) || (path === "Imm" && isPlainInteger))
      return { expr: value, bits: 64, isSigned: true };
    if (!/^(?:N->|Imm\.)getZExtValue\(\)$/.test(path)) return subtarget(path);
    const width: Expr = op("ifElse", op("holdsRegister", operand), op("bitsOf", op("typeOf", operand)), 64);
    return { expr: op("zeroExtend", value, width), bits: 64, isSigned: false };
  };
}

const FLAGS: Record<string, string> = {
  Disjoint: "disjoint",
  NoSignedWrap: "nsw",
  NoUnsignedWrap: "nuw",
  Exact: "exact",
  NonNeg: "nneg",
  AllowContract: "contract",
};

function translatePredicate(predicate: TdRecord, description: Description): Expr {
  const code = predicate.string("CondString").trim();
  if (code === "") return ALWAYS;
  const known = description.state(translatedPredicates);
  const translated =
    known.get(predicate) ??
    attempt(description, predicate.name, () =>
      asCondition(parseCpp(withPlainCalls(code), subtargetNames(description))),
    );
  if (translated) known.set(predicate, translated);
  return (
    translated ?? {
      kind: "hook",
      name: description.declareHook(description.hookNameOf(predicate, code), "TestHook", predicate.span, code),
      args: [],
    }
  );
}

/** How LLVM's fragments ask whether a store moves its address before or after the access, which is its operand 4 in MIR. */
const ADDRESS_UPDATE =
  /^\S+ AM = cast<StoreSDNode>\(N\)->getAddressingMode\(\);\s*return AM == ISD::(PRE|POST)_INC \|\| AM == ISD::\1_DEC;$/;

/** The test that a fragment's code makes, if it has any. A hook gets the matched value and then the fragment's operands. */
function translateFragmentCode(fragment: TdRecord, description: Description, matched: FragmentMatch): Expr | undefined {
  const codeIn = (field: string): string => (fragment.isSet(field) ? fragment.string(field).trim() : "");
  const [immediate, general] = [codeIn("ImmediateCode"), codeIn("PredicateCode")];
  const code = immediate || codeIn("GISelPredicateCode") || general;
  if (!code) return undefined;
  const update = ADDRESS_UPDATE.exec(code)?.[1];
  if (update) return op("isEq", op("valueOf", op("operandOf", op("defOf", matched.self), 4)), Number(update === "PRE"));
  if (matched.isConstant && /^return (Imm\.|N->)isExactlyValue\(\+?0\.0\);$/.test(code))
    return op("isEq", op("valueOf", matched.self), 0);
  const isOn = (field: string): boolean => fragment.isSet(field) && fragment.bit(field);
  const names = operandNames(
    description,
    matched.self,
    matched.isConstant && !isOn("IsAPFloat"),
    immediate !== "" && !isOn("IsAPInt"),
  );
  // GlobalISel's own code is over another kind of node, so only a constant answer is taken from it.
  const readable = /^return (true|false);$/.test(code) ? code : immediate || general;
  const translated = attempt(description, `${fragment.name} ${matched.isConstant}`, () =>
    asCondition(parseCpp(...readBody(withPlainCalls(readable), names))),
  );
  return (
    translated ?? {
      kind: "hook",
      name: description.declareHook(description.hookNameOf(fragment, code), "TestHook", fragment.span, code),
      args: [matched.self, ...matched.operands],
    }
  );
}

const TARGET_CONSTANT =
  /^\s*CurDAG->get(?:Signed)?TargetConstant\(([^]*),\s*SDLoc\(N\),\s*(?:MVT::i(\d+)|N->getValueType\(0\))\s*\)\s*$/;

/** The immediate that a transform of a constant makes, if its code is one of the common forms. */
function translateTransform(transform: TdRecord, description: Description, operand: Expr): Expr | undefined {
  return attempt(description, transform.name, () => {
    const [returned, names] = readBody(
      transform.string("XFormFunction"),
      operandNames(description, operand, true, false),
    );
    if (/^\s*SDValue\(N, 0\)\s*$/.test(returned)) return op("valueOf", operand);
    const spelt = returned.replace(/^\s*getI(\d+)Imm\s*\(([^]*)\)\s*$/, "CurDAG->getTargetConstant($2, MVT::i$1)");
    const [, text, bits] = TARGET_CONSTANT.exec(spelt) ?? [];
    if (text === undefined) throw new NotTranslatable();
    const width: Expr = bits
      ? intExpr(Number(bits))
      : op("ifElse", op("holdsRegister", operand), op("bitsOf", op("typeOf", operand)), 64);
    return op("signExtend", converted(parseCpp(text, names), { bits: 64, isSigned: true }).expr, width);
  });
}

export const CPP_READER: CodeReader = {
  predicate: translatePredicate,
  fragment: translateFragmentCode,
  transform: translateTransform,
};
