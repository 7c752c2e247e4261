/** Numbers and types as they are written. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import type { TdClass } from "../values/class.js";
import type { Identifier, TypeSyntax } from "../syntax/ast.js";
import { BIT, bitsType, DAG, INT, STRING, type Type } from "../values/types.js";
import { bitsValue, bitValue, type IntValue, intValue, type Value } from "../values/value.js";
import type { Evaluation } from "./evaluation.js";

/** A number up to 2^64 - 1 is taken as the 64 bits that it has. */
export function integerLiteral(text: string, span: Span): IntValue {
  if (text === "true" || text === "false") return intValue(text === "true" ? 1 : 0);
  const magnitude = /^-*\+?(?:0x)?0*[0-9a-fA-F]{1,20}$/.test(text) ? BigInt(text.replace(/^[-+]+/, "")) : 1n << 64n;
  const value = text[0] === "-" ? -magnitude : magnitude;
  if (value >= 1n << 64n || value < -(1n << 63n))
    throw new Failure("out-of-range", "this number does not fit in 64 bits", span);
  return intValue(BigInt.asIntN(64, value));
}

/** `0b011` is three bits. */
export function binaryLiteral(text: string, span: Span): Value {
  checkLimit(text.length - 2, LIMITS.bitsWidth, span);
  const bits: Value[] = [];
  for (let index = text.length - 1; index >= 2; index--) bits.push(bitValue(text[index] === "1"));
  return bitsValue(bits);
}

const SIMPLE_TYPES = new Map([
  ["bit", BIT],
  ["int", INT],
  ["string", STRING],
  ["code", STRING],
  ["dag", DAG],
]);

export function typeOf(node: TypeSyntax, evaluation: Evaluation): Type {
  switch (node.kind) {
    case "simple":
      return SIMPLE_TYPES.get(node.name) ?? STRING;
    case "list":
      return typeOf(node.element, evaluation).listOf();
    case "bits": {
      const width = Number(integerLiteral(node.width, node).value);
      if (width < 0) throw new Failure("out-of-range", `a width cannot be ${width}`, node);
      checkLimit(width, LIMITS.bitsWidth, node);
      return bitsType(width);
    }
    case "name": {
      const alias = evaluation.typeAliases.get(node.name);
      if (alias) evaluation.index?.refer(node, "type", alias.span, alias.type);
      if (alias || evaluation.classes.has(node.name)) return alias?.type ?? classNamed(node, evaluation).type;
      const known = [...SIMPLE_TYPES.keys(), ...evaluation.typeAliases.keys(), ...evaluation.classes.keys()];
      throw evaluation.unknown("unknown-class", "there is no class or type", node.name, node, known);
    }
  }
}

export function classNamed(node: Identifier, evaluation: Evaluation): TdClass {
  const found = evaluation.classes.get(node.name);
  if (found === undefined) {
    if (!evaluation.multiclasses.has(node.name)) {
      throw evaluation.unknown("unknown-class", "there is no class", node.name, node, evaluation.classes.keys());
    }
    throw new Failure("unknown-class", `'${node.name}' is a multiclass, not a class; instantiate it with 'defm'`, node);
  }
  evaluation.index?.refer(node, "class", found.span);
  return found;
}
