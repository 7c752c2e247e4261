/** The modules of patterns, operand forms, lowerings and combines, and what is packed of their tables. */
import type { RuleRow, RuleTable } from "../../runtime/engine/index.js";
import type { TargetTables } from "../../runtime/mir/index.js";
import type { PackedTable } from "../../runtime/rules/rule-table.js";
import type { Bindings } from "../rules/bindings.js";
import { sourceLines } from "./literal.js";
import { NAMES, TargetNames } from "./names.js";
import { withPrelude } from "./prelude.js";
import { ruleCode } from "./rule-code.js";
import { needsRows, TopicWriter } from "./topic-writer.js";

/** By the name of each table, the names in each of its rules. */
export type RuleBindings = ReadonlyMap<string, readonly { readonly bindings: Bindings }[]>;

interface RuleTopic {
  readonly module: string;
  /** What the module exports. */
  readonly list: string;
  readonly tables: RegExp;
  /** Whether the prelude has such rules. */
  readonly isShared: boolean;
}

export const RULE_TOPICS: readonly RuleTopic[] = [
  { module: "selector", list: "patterns", tables: /^select$/, isShared: false },
  { module: "forms", list: "forms", tables: /^forms:/, isShared: false },
  { module: "lowerings", list: "lowerings", tables: /^lower$/, isShared: true },
  { module: "combines", list: "combines", tables: /^combine-/, isShared: true },
];

interface Definition {
  readonly name: string;
  readonly table: RuleTable;
  readonly index: number;
  /** For a shared topic: the same for the same rule in any table. */
  readonly key: string;
}

/** A topic's rules, each once, and for each of its tables the positions of its rules among them. */
function definitionsOf({ rules, machine }: TargetTables, topic: RuleTopic): [Definition[], Map<string, number[]>] {
  const scratch = new TopicWriter("", new TargetNames({ ...machine, instructions: [] }));
  const definitions: Definition[] = [];
  const known = new Map<string, number>();
  const positions = new Map<string, number[]>();
  for (const [name, table] of Object.entries(rules).filter(([name]) => topic.tables.test(name))) {
    const place = (rule: RuleRow, index: number): number => {
      const key = topic.isShared ? JSON.stringify(rule.source) + ruleCode(scratch, table, rule) : "";
      const position = known.get(key) ?? definitions.push({ name, table, index, key }) - 1;
      if (topic.isShared) known.set(key, position);
      return position;
    };
    positions.set(name, table.rules.map(place));
  }
  return [definitions, positions];
}

function pack({ checks, rules, tree, starts }: RuleTable, positions: readonly number[]): PackedTable {
  const firstUsers: number[] = [];
  rules.forEach((rule, index) => rule.checks.forEach((id) => (firstUsers[id] ??= index)));
  return {
    checks: checks.map((check, id) => ({
      rule: firstUsers[id],
      slot: "slot" in check ? check.slot : undefined,
      name: check.kind === "test" ? check.name : undefined,
    })),
    rules: rules.map(({ source, checks }, index) => ({ definition: positions[index], source, checks })),
    tree,
    starts,
  };
}

/** Writes a topic's rules, best first, and gives what is to be packed of each of its tables. */
export function writeRules(
  writer: TopicWriter,
  topic: RuleTopic,
  tables: TargetTables,
  bindings: RuleBindings,
  prelude?: TargetTables,
): [table: string, packed: PackedTable][] {
  const [definitions, positions] = definitionsOf(tables, topic);
  const shared = prelude && topic.isShared && definitions.length > 0 ? definitionsOf(prelude, topic)[0] : [];
  const items = withPrelude(writer, topic.list, definitions, shared, ({ key }) => key).map((item) => {
    if (typeof item === "string") return `  ${item},\n`;
    const { name, table, index } = item;
    const comment = sourceLines(table.rules[index].source).map((line) => `  // ${line}\n`);
    const code = ruleCode(writer, table, table.rules[index], bindings.get(name)?.[index]?.bindings);
    return `${comment.join("")}  (rule) => {\n${code}  },\n`;
  });
  const [open, close] = needsRows(items) ? [`${writer.use("rows")}(`, ")"] : "[]";
  const body = items.length > 1 || items[0]?.includes("//") ? `\n${items.join("")}` : items.join().trim().slice(0, -1);
  writer.addBulk(`export const ${topic.list}: ${writer.useType("Rule", NAMES)}[] = ${open}${body}${close};\n`);
  return [...positions].map(([name, own]) => [name, pack(tables.rules[name], own)]);
}
