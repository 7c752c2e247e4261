/** Template parameters, and the arguments that are given for them. */
import { Failure } from "../diagnostics/failure.js";
import { castTo, fitField, typeMismatch } from "./operators/cast.js";
import type { Template } from "../values/class.js";
import type * as ast from "../syntax/ast.js";
import { isComplete } from "../values/convert.js";
import type { Type } from "../values/types.js";
import { UNSET, type Value, variable } from "../values/value.js";
import type { Arguments } from "./body.js";
import type { Expressions } from "./expressions.js";
import { typeOf } from "./literals.js";

interface GivenArguments extends Arguments {
  /** How many, from the first, have no name. */
  readonly positional: number;
}

export function refuseReservedName({ name }: ast.Declaration): void {
  if (name.name === "NAME") throw new Failure("redefinition", "'NAME' is reserved for the name of the record", name);
}

/** `separator` qualifies the names: `:` in a class, `::` in a multiclass. */
export function declareParameters(
  template: Template,
  nodes: readonly ast.Declaration[],
  separator: string,
  expressions: Expressions,
): void {
  const { evaluation } = expressions;
  for (const node of nodes) {
    refuseReservedName(node);
    const { name } = node.name;
    if (template.parameters.some((each) => each.name === name)) {
      throw new Failure("redefinition", `'${template.name}' has a parameter '${name}' already`, node.name);
    }
    const type = typeOf(node.type, evaluation);
    const given = node.value ? expressions.value(node.value, type) : UNSET;
    const fallback = fitField(given, type, node.value ?? node);
    if (fallback === undefined) throw typeMismatch(`the parameter '${name}'`, type, given, node.value ?? node);
    const own = variable(evaluation.variableName(template.name + separator + name), type);
    template.parameters.push({
      name,
      span: node.name,
      variable: own,
      fallback,
      required: !isComplete(fallback),
      used: false,
    });
    template.variables.push(own.name);
    evaluation.index?.refer(node.name, "parameter", node.name, type);
  }
}

export function warnOfUnusedParameters({ name, parameters }: Template, { evaluation }: Expressions): void {
  for (const parameter of parameters) {
    if (parameter.used) continue;
    evaluation.reporter.warning(
      "unused-parameter",
      `'${name}' never uses its parameter '${parameter.name}'`,
      parameter.span,
    );
  }
}

/**
 * Each argument is cast to the type of its parameter. `uncast` receives them as they were written, for one multiclass
 * that inherits from another: llvm-tblgen checks no type there, and real back ends pass records of the wrong class.
 */
export function templateArguments(
  node: ast.Reference,
  template: Template,
  expressions: Expressions,
  uncast?: Value[],
): GivenArguments {
  const { parameters } = template;
  const count = node.args.length;
  if (count > parameters.length) {
    const most = `${parameters.length} argument${parameters.length === 1 ? "" : "s"}`;
    const failure = new Failure(
      "too-many-arguments",
      `'${template.name}' takes at most ${most}`,
      node.args[parameters.length],
    );
    throw failure.aside(`'${template.name}' is defined here`, template.span);
  }
  const slots = node.names ? namedSlots(node, template, expressions) : [...node.args.keys()];
  const positional = node.names ? node.names.findIndex((name) => name !== undefined) : count;
  const values = node.args.map((arg, index) => {
    const { name, variable, span } = parameters[slots[index]];
    const { type } = variable;
    const given = expressions.value(arg, type);
    if (given.kind === "unset" && index >= positional) {
      throw new Failure("missing-argument", `a named argument cannot be '?'`, arg);
    }
    const value = castTo(given, type, arg);
    if (value === undefined) {
      const failure = typeMismatch(`the parameter '${name}' of '${template.name}'`, type, given, arg);
      if (!uncast || !mayPassUncast(given, type, arg)) throw failure.aside("the parameter is declared here", span);
      expressions.evaluation.reporter.warning("argument-type", failure.message, arg);
    }
    uncast?.push(given);
    return value ?? given;
  });
  for (let slot = positional; slot < parameters.length; slot++) {
    const { name, span, required } = parameters[slot];
    if (!required || slots.includes(slot)) continue;
    const failure = new Failure("missing-argument", `'${template.name}' needs an argument for '${name}'`, node);
    throw failure.aside("the parameter is declared here", span);
  }
  return { values, slots, positional };
}

/** llvm-tblgen refuses a list literal of the wrong type, and crashes on a wrong width or on a list for a dag. */
function mayPassUncast(given: Value, wanted: Type, node: ast.Expression): boolean {
  if (wanted.kind === "bits" || wanted.kind === "bit" || node.kind === "list") return false;
  return wanted.kind !== "dag" || given.type.kind !== "list";
}

function namedSlots({ args, names = [] }: ast.Reference, template: Template, { evaluation }: Expressions): number[] {
  const slots: number[] = [];
  const known = template.parameters.map(({ name }) => name);
  args.forEach((arg, index) => {
    const label = names[index];
    if (label === undefined) {
      if (index > 0 && names[index - 1])
        throw new Failure("syntax", "an argument without a name cannot follow a named one", arg);
      slots.push(index);
      return;
    }
    const name = label.kind === "name" ? label.name : label.kind === "string" ? label.text : undefined;
    if (name === undefined) throw new Failure("syntax", "expected the name of a parameter before '='", label);
    const slot = known.indexOf(name);
    if (slot < 0)
      throw new Failure("unknown-argument", `'${template.name}' has no parameter '${name}'`, label).suggest(
        name,
        known,
      );
    if (slots.includes(slot)) throw new Failure("duplicate-argument", `the argument '${name}' is given twice`, label);
    const parameter = template.parameters[slot];
    if (label.kind === "name") evaluation.index?.refer(label, "parameter", parameter.span, parameter.variable.type);
    slots.push(slot);
  });
  return slots;
}
