/** The names that can stand at a place. The text there is mostly unfinished, so the place is judged from the text. */
import type { SourceFile } from "../diagnostics/index.js";
import type { Evaluation } from "../evaluate/evaluation.js";
import type { Scope } from "../evaluate/scope.js";
import { BANG_OPERATORS } from "../evaluate/operators/index.js";
import type { Shape } from "../values/shape.js";
import type { Type } from "../values/types.js";
import type { SymbolKind } from "../evaluate/symbol-index.js";

export interface Completion {
  readonly name: string;
  readonly kind: SymbolKind | "operator" | "keyword";
  readonly type?: Type;
}

const KEYWORDS =
  "assert bit bits class code dag def defm defset deftype defvar dump else false field foreach if in include int let list multiclass string then true";
const LOOK_BACK = 20_000;

const named = (kind: Completion["kind"], names: Iterable<string>): Completion[] =>
  Array.from(names, (name) => ({ name, kind }));
const fieldsOf = (shapes: readonly Shape[]): Completion[] =>
  shapes.flatMap(({ fields }) => fields.map(({ name, type }): Completion => ({ name, kind: "field", type })));

/** Nearest first; each name once. The word that is being typed is not used to filter. */
export function completionsAt(evaluation: Evaluation, file: SourceFile, offset: number): Completion[] {
  const text = file.text.slice(Math.max(offset - LOOK_BACK, 0), offset);
  let wordStart = text.length;
  while (wordStart > 0 && /\w/.test(text[wordStart - 1])) wordStart--;
  const before = text.slice(0, wordStart).replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\/|\[\{[^]*?\}\]/g, " ");
  const seen = new Set<string>();
  const all = candidates(evaluation, before, evaluation.index?.scopeAt(file, offset));
  return all.filter(({ name }) => !seen.has(name) && seen.add(name));
}

function candidates(evaluation: Evaluation, before: string, scope: Scope | undefined): Completion[] {
  const { classes, multiclasses, defs, globals } = evaluation;
  const tail = before.trimEnd().slice(-200);
  if (before.endsWith("!")) return named("operator", BANG_OPERATORS.keys());
  const open = openDefinition(before, evaluation);
  const locals = [...open.locals, ...localsOf(scope)];

  const path = /(\w+(?:\.\w+)*)\.$/.exec(tail)?.[1].split(".");
  if (path) {
    const shapesOf = (type: Type | undefined): Shape[] => type?.classes.map(({ body }) => body.shape) ?? [];
    const type = locals.find(({ name }) => name === path[0])?.type ?? globals.get(path[0])?.value.type;
    const record = type ? undefined : defs.get(path[0]);
    let fields = fieldsOf(record ? [record.shape] : shapesOf(type));
    for (const step of path.slice(1)) fields = fieldsOf(shapesOf(fields.find(({ name }) => name === step)?.type));
    return fields;
  }
  if (open.wantsParent) {
    return [
      ...named("multiclass", open.keyword.includes("m") ? multiclasses.keys() : []),
      ...named("class", classes.keys()),
    ];
  }
  if (/\blet$/.test(tail)) {
    const own = locals.filter(({ kind }) => kind === "field");
    return own.length > 0 ? own : fieldsOf([...classes.values()].map(({ body }) => body.shape));
  }
  const written = [...defs.values()].filter(({ anonymous }) => !anonymous).map(({ name }) => name);
  return [
    ...locals,
    ...named("variable", globals.keys()),
    ...named("def", written),
    ...named("class", classes.keys()),
    ...named("type", evaluation.typeAliases.keys()),
    ...named("keyword", KEYWORDS.split(" ")),
  ];
}

function localsOf(scope: Scope | undefined): Completion[] {
  if (scope === undefined) return [];
  const { variables = [], body, template } = scope;
  return [
    ...Array.from(variables, ([name, { value }]): Completion => ({ name, kind: "variable", type: value.type })),
    ...fieldsOf(body ? [body.shape] : []),
    ...(template?.parameters ?? []).map(({ name, variable }): Completion => ({
      name,
      kind: "parameter",
      type: variable.type,
    })),
    ...localsOf(scope.outer),
  ];
}

/** What the unfinished definition at the end of the text offers: its parameters and the fields of its parents. */
function openDefinition(
  before: string,
  { classes }: Evaluation,
): { keyword: string; wantsParent: boolean; locals: Completion[] } {
  const start = [...before.matchAll(/\b(?:def|defm|class|multiclass)\b/g)].at(-1);
  const written = start ? before.slice(start.index) : "";
  let flat = written;
  for (let longer = ""; longer !== flat;)
    [longer, flat] = [flat, flat.replace(/<[^<>]*>/g, "").replace(/\{[^{}]*\}/g, ";")];
  const [heading] = flat.split("{");
  if (start === undefined || heading.includes(";")) return { keyword: "", wantsParent: false, locals: [] };

  const parents = (/:([^<]*)/.exec(heading)?.[1].match(/\w+/g) ?? []).flatMap((name) => classes.get(name) ?? []);
  const declared = [...written.matchAll(/[<,;{]\s*(?:field\s+)?(\w+)(?:<[\w<>]*>\s*|\s+)(\w+)\s*(?=[=,>;])/g)];
  const bodyStart = written.indexOf("{");
  const own = declared
    .filter(([, type]) => type !== "let")
    .map(({ 1: type, 2: name, index }): Completion => {
      return {
        name,
        kind: bodyStart >= 0 && index >= bodyStart ? "field" : "parameter",
        type: classes.get(type)?.type,
      };
    });
  return {
    keyword: start[0],
    wantsParent: /^[^<{]*:(?:[^<{]*,)?\s*$/.test(flat),
    locals: [...own, ...fieldsOf(parents.map(({ body }) => body.shape))],
  };
}
