/** Writes look-up tables as TypeScript. It needs no library, since loading a description's hooks goes through it. */
import type { LookupCell, LookupEnum, Lookups, LookupTable } from "../../runtime/mir/index.js";
import { stringLiteral } from "./literal.js";

export function lookupSource({ enums, tables }: Lookups): string {
  const imports = tables.some(({ indexes }) => indexes.length > 0) ? ['import { indexBy } from "tdsel/runtime";'] : [];
  return [...imports, ...enums.map(enumSource), ...tables.map(tableSource)].join("\n\n");
}

function cellSource(cell: LookupCell): string {
  if (typeof cell === "object") return `[${cell.map(cellSource).join(", ")}]`;
  return typeof cell === "string" ? stringLiteral(cell) : String(cell);
}

function enumSource({ name, members }: LookupEnum): string {
  return `export enum ${name} {\n${members.map(([member, value]) => `${member} = ${value},\n`).join("")}}`;
}

function tableSource({ name, fields, rows, indexes }: LookupTable): string {
  const row = `${name}Row`;
  const types = new Map(fields);
  const objects = rows.map(
    (cells) => `{ ${fields.map(([field], i) => `${field}: ${cellSource(cells[i])}`).join(", ")} }`,
  );
  const searches = indexes.map(({ name: search, key, findsAll }) => {
    const parameters = key.map((field) => `by${field}: ${types.get(field)}`).join(", ");
    return `const ${search}Index = indexBy(${name}, ${JSON.stringify(key)});

      export function ${search}(${parameters}): ${findsAll ? `readonly ${row}[]` : `${row} | undefined`} {
        return ${search}Index(${key.map((field) => `by${field}`).join(", ")})${findsAll ? "" : ".at(0)"};
      }`;
  });
  return [
    `export interface ${row} {\n${fields.map(([field, type]) => `readonly ${field}: ${type};\n`).join("")}}`,
    `export const ${name}: readonly ${row}[] = [\n${objects.join(",\n")}\n];`,
    ...searches,
  ].join("\n\n");
}
