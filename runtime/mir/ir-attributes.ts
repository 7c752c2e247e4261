/** The attributes of a function, from the text of its head or of an attribute group. */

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

/** A function's head in three parts: before its name, its parameters, and after them. */
export function splitHead(head: string): [before: string, parameters: string, after: string] {
  let [depth, start] = [0, 0];
  const name = head.indexOf("@");
  for (const { 0: token, index } of head.slice(name).matchAll(/"[^"]*"|[()]/g)) {
    if (token === "(" && depth++ === 0) start = name + index + 1;
    if (token === ")" && --depth === 0)
      return [head.slice(0, name), head.slice(start, name + index), head.slice(name + index + 1)];
  }
  return [head.slice(0, name), "", ""];
}
