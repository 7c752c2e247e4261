/** Writes the rules that were taken as a file of a description. */
import { groupBy } from "../../../runtime/mir/index.js";
import { isFloatOpcode } from "../prove/subjects/subject.js";
import type { Taken } from "./drafting/collection.js";
import { UNSELECTABLE } from "./drafting/meter.js";
import { numbersOf, type Tree } from "./tree.js";

export interface Suggestion {
  readonly topic: string;
  /** The pattern, as the description has it. */
  readonly text: string;
  /** Why it is worth having. */
  readonly comment: string;
  /** The instructions that it saves in the programs, if it was found in them. */
  readonly saving?: number;
}

/** Patterns for one opcode share a topic, so they keep their order, which decides between equals. */
const TOPICS: readonly (readonly [string, Pick<RegExp, "test">])[] = [
  ["Constants", /CONSTANT$/],
  ["Floats", { test: isFloatOpcode }],
  ["Arithmetic", /ADD|SUB|MUL|DIV|REM|ABS|MIN|MAX/],
  ["Logic", /AND|OR$|MASK/],
  ["Shifts and rotates", /SH[LR]|ROT/],
  ["Compares and selects", /CMP|SELECT/],
  ["Extensions", /EXT(_INREG)?$|TRUNC/],
  ["Memory", /LOAD|STORE/],
  ["Branches", /^G_BR/],
  ["Other operations", /^/],
];

function opcodeOf(tree: Tree): string {
  return tree.kind === "node" ? tree.opcode : "G_CONSTANT";
}

function instructions(count: number): string {
  return `${count === 0 ? "no" : count} instruction${count === 1 ? "" : "s"}`;
}

function commentOn({ tree, rule, costs: [before, after], saving }: Taken): string {
  const values = numbersOf(tree)
    .filter((_, i) => rule.isSymbolic[i])
    .map(({ value }) => (value > 4095n ? `0x${value.toString(16)}` : value));
  const subject = values.length > 0 ? `For ${values.join(" and ")} it` : "It";
  const gain =
    before >= UNSELECTABLE
      ? `Fills a hole. ${subject} takes ${instructions(after)}.`
      : `${subject} takes ${instructions(after)} in place of ${before}.`;
  return saving === undefined ? gain : `Saves ${instructions(saving)} in the programs. ${gain}`;
}

/** A rule that is the one before it at another type joins it. */
function withTypesJoined(suggestions: readonly Suggestion[]): Suggestion[] {
  const joined: { first: Suggestion; types: string[]; generals: string[] }[] = [];
  for (const suggestion of suggestions) {
    const { text, saving } = suggestion;
    const type = /^def : Pat<\((i\d+) /.exec(text)?.[1] ?? "";
    const generals = type ? [text.replace(`(${type} `, "(type "), text.replaceAll(`(${type} `, "(type ")] : [];
    const last = joined.at(-1);
    const shared = generals.filter((general) => last?.generals.includes(general));
    if (last && shared.length > 0 && saving === undefined)
      [last.generals, last.types] = [shared, [...last.types, type]];
    else joined.push({ first: suggestion, types: [type], generals });
  }
  return joined.map(({ first, types, generals: [general] }) =>
    types.length > 1
      ? { ...first, text: `foreach type = [${types.join(", ")}] in\n  ${general.replaceAll("\n", "\n  ")}` }
      : first,
  );
}

export function suggestionsOf(taken: readonly Taken[]): Suggestion[] {
  const rank = ({ tree }: Taken): number => TOPICS.findIndex(([, opcodes]) => opcodes.test(opcodeOf(tree)));
  const sorted = taken.toSorted((a, b) => rank(a) - rank(b));
  return withTypesJoined(
    sorted.map((rule) => ({
      topic: TOPICS[rank(rule)][0],
      text: rule.text,
      comment: commentOn(rule),
      saving: rule.saving,
    })),
  );
}

export function formatSuggestions(suggestions: readonly Suggestion[]): string {
  const topics = [...groupBy(suggestions, ({ topic }) => topic)].map(
    ([topic, own]) => `\n// ${topic}\n\n${own.map(({ comment, text }) => `// ${comment}\n${text}\n`).join("")}`,
  );
  return `// Patterns that tdsel suggest has found and proved. Include them after the description.\n${topics.join("")}`;
}
