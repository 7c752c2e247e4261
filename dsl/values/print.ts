import type { Value } from "./value.js";

/** A value as TableGen prints it. Strings are not escaped. */
export function printValue(value: Value): string {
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
      return value.record.name;
    case "bits":
      return `{ ${printValues(value.bits.toReversed())} }`;
    case "list":
      return `[${printValues(value.items)}]`;
    case "dag": {
      const args = value.args.map((arg, index) => ` ${labelled(arg, value.names[index])}`);
      return `(${labelled(value.operator, value.name)}${args.join(",")})`;
    }
    case "variable":
      return value.name.text;
    case "bit-of":
      return `${printValue(value.source)}{${value.index}}`;
    case "operation": {
      const { operator } = value.site;
      return (
        operator.print?.(value.args.map(printValue), value.site) ?? `!${operator.name}(${printValues(value.args)})`
      );
    }
  }
}

function printValues(values: readonly Value[]): string {
  return values.map(printValue).join(", ");
}

function labelled(value: Value, label: string | undefined): string {
  return label === undefined ? printValue(value) : `${printValue(value)}:$${label}`;
}

/** A value as a message quotes it. */
export function quoteValue(value: Value): string {
  const text = printValue(value).replace(/\s+/g, " ");
  return `'${text.length > 80 ? `${text.slice(0, 77)}...` : text}'`;
}

export function describeValue(value: Value): string {
  return value.kind === "unset" ? "'?'" : `${quoteValue(value)} of type ${value.type.toString()}`;
}
