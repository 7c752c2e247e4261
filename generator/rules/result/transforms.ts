/** The hook that stands for an `SDNodeXForm` in a result. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { asBigint, type TdRecord } from "../../../dsl/index.js";
import { typeExpr, type OperandRef } from "../../../runtime/engine/index.js";
import { typedOf } from "../bindings.js";
import { itemsOf, operatorOf, type Item } from "../expr/import-expr.js";
import type { ResultScope } from "./scope.js";
import type { ResultImporter } from "./importer.js";

interface TransformHook {
  readonly name: string;
  /** The C++ that it stands in for. */
  readonly code: string;
  readonly refs: readonly OperandRef[];
}

/** A transform sees the value alone, so a cast of a matched operand, of a number or of another transform says nothing. */
export function uncast(item: Item): Item {
  const { value } = item;
  if (value?.kind !== "dag" || value.args.length !== 1 || !operatorOf(value).isA("ValueType")) return item;
  const inner = uncast(itemsOf(value)[0]);
  return inner.value?.kind !== "dag" || isTransform(inner) ? inner : item;
}

function isTransform({ value }: Item): boolean {
  return value?.kind === "dag" && operatorOf(value).isA("SDNodeXForm") && !operatorOf(value).isA("Formula");
}

/** A transform of a transform, or of a number, is a hook of its own: `Outer_of_Inner`, `Outer_of_5`. */
export function hookOf(
  importer: ResultImporter,
  transform: TdRecord,
  args: readonly Item[],
  scope: ResultScope,
): TransformHook {
  const parts = args.map((arg) => argumentOf(importer, transform, arg, scope));
  const inner = parts.filter(({ name }) => name !== "");
  return {
    name: [
      importer.description.hookNameOf(transform, transform.string("XFormFunction")),
      ...inner.map(({ name }) => name),
    ].join("_of_"),
    code: [...inner.map(({ code }) => code), transform.string("XFormFunction").trim()]
      .filter(Boolean)
      .join("\n// Then:\n"),
    refs: parts.flatMap(({ refs }) => refs),
  };
}

function argumentOf(importer: ResultImporter, transform: TdRecord, written: Item, scope: ResultScope): TransformHook {
  const arg = uncast(written);
  const { value } = arg;
  if (value?.kind === "dag" && isTransform(arg)) return hookOf(importer, operatorOf(value), itemsOf(value), scope);
  const entry = arg.name !== undefined && value?.kind !== "dag" ? scope.get(arg.name) : undefined;
  if (entry?.kind === "pending") return argumentOf(importer, transform, entry.item, entry.scope);
  if (entry) return { name: "", code: "", refs: [typedOf(entry).expr] };
  const number = value && asBigint(value);
  if (number !== undefined) return { name: String(number), code: "", refs: [] };
  const refs = importer.build(written, { role: "register", type: typeExpr("s64") }, scope).args.map((built) => {
    if (built.kind === "operand") return built;
    throw errorAt(
      "unsupported-pattern",
      `the hook of '${transform.name}' can be given only matched operands and results of instructions`,
    );
  });
  return { name: "", code: "", refs };
}
