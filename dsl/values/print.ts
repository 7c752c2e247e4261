import type { TdRecord } from "./record.js";
import type { Value } from "./value.js";

/** How many instances are spelt out within one another. Recursive classes nest them without bound. */
const SPELT_DEPTH = 2;

/** A value as TableGen prints it. Strings are not escaped. */
export function printValue(value: Value): string {
  return print(value, ({ name }) => name);
}

/** A value as its author wrote it: what `Class<arguments>` has made is shown so, and not by its number. */
export function spellValue(value: Value, depth = 0): string {
  return print(value, ({ name, superclasses, instanceArguments: args }) => {
    if (!args) return name;
    const inside = depth < SPELT_DEPTH ? args.map((arg) => spellValue(arg, depth + 1)).join(", ") : "...";
    return `${superclasses.at(-1)}<${inside}>`;
  }).replaceAll("?:$", "$");
}

function print(value: Value, nameOf: (record: TdRecord) => string): string {
  const one = (part: Value): string => print(part, nameOf);
  const all = (parts: readonly Value[]): string => parts.map(one).join(", ");
  const labelled = (part: Value, label?: string): string =>
    label === undefined ? one(part) : `${one(part)}:$${label}`;
  switch (value.kind) {
    case "unset":
      return "?";
    case "bit":
      return value.value ? "1" : "0";
    case "int":
      return value.value.toString();
    case "string":
      return value.isCode ? `[{${value.value}}]` : `"${value.value}"`;
    case "def":
      return nameOf(value.record);
    case "bits":
      return `{ ${all(value.bits.toReversed())} }`;
    case "list":
      return `[${all(value.items)}]`;
    case "dag": {
      const args = value.args.map((arg, index) => ` ${labelled(arg, value.names[index])}`);
      return `(${labelled(value.operator, value.name)}${args.join(",")})`;
    }
    case "variable":
      return value.name.text;
    case "bit-of":
      return `${one(value.source)}{${value.index}}`;
    case "operation": {
      const { operator } = value.site;
      return operator.print?.(value.args.map(one), value.site) ?? `!${operator.name}(${all(value.args)})`;
    }
  }
}

/** A value as a message quotes it. */
export function quoteValue(value: Value): string {
  const text = spellValue(value).replace(/\s+/g, " ");
  return `'${text.length > 80 ? `${text.slice(0, 77)}...` : text}'`;
}

export function describeValue(value: Value): string {
  return value.kind === "unset" ? "'?'" : `${quoteValue(value)} of type ${value.type.toString()}`;
}
