/** Reads the head of a function or a call in LLVM IR: its parts, its convention and its attributes. */

/** A value is empty for an attribute such as `optsize`, and what is in the parentheses for one such as `uwtable(sync)`. */
export type Attributes = ReadonlyMap<string, string>;

const TOKEN = /"([^"]*)"(?:="([^"]*)")?|(#\d+)|(\w+)(?:=(\w+)|\(((?:[^()]|\([^()]*\))*)\))?|\S/g;
const BEFORE_ATTRIBUTES = new Set(["unnamed_addr", "local_unnamed_addr", "addrspace"]);
const AFTER_ATTRIBUTES = new Set("section partition comdat align gc prefix prologue personality".split(" "));

/** Reads attributes for as long as the text holds them. `groups` gives the text that `#0` stands for. */
export function readAttributes(text: string, groups: ReadonlyMap<string, string>): Attributes {
  const attributes = new Map<string, string>();
  for (const [, quoted, value, group, word, number, inside] of text.matchAll(TOKEN)) {
    if (quoted !== undefined) attributes.set(quoted, value ?? "");
    else if (group) readAttributes(groups.get(group) ?? "", new Map()).forEach((v, name) => attributes.set(name, v));
    else if (!word || AFTER_ATTRIBUTES.has(word)) break;
    else if (!BEFORE_ATTRIBUTES.has(word)) attributes.set(word, number ?? inside ?? "");
  }
  return attributes;
}

/** A function's head or a call in three parts: up to the function's name, what is in the parentheses, and the rest. */
export function splitAtArguments(text: string): [head: string, inside: string, rest: string] {
  const name = /(?:@(?:"[^"]*"|[\w.$-]+) *|%(?:"[^"]*"|[\w.$-]+))\(/.exec(text);
  const start = name ? name.index + name[0].length : text.length;
  let depth = 1;
  for (const { 0: token, index } of text.slice(start).matchAll(/"[^"]*"|[()]/g)) {
    if (token === "(") depth++;
    if (token === ")" && --depth === 0)
      return [text.slice(0, start - 1), text.slice(start, start + index), text.slice(start + index + 1)];
  }
  return [text, "", ""];
}

/** The calling convention of a head or a call, such as `fastcc`, if its name ends so and it is not C's. */
export function conventionIn(head: string): string | undefined {
  return /^(?:[^@%"]* )?((?!ccc )\w+cc|cc ?\d+) /.exec(head)?.[1];
}
