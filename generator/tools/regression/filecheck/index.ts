/** FileCheck: checks a program's output against the directives in a file's comments. */
import { type Diagnostic, DiagnosticError, SourceFile } from "../../../../dsl/diagnostics/index.js";
import { parseArguments, unknownOption } from "../../files/options.js";
import { InputError, UsageError } from "../../files/errors.js";
import { type Directive, readDirectives } from "./directives.js";
import { findMismatches } from "./match.js";
import { formatMismatch } from "./mismatch-diff.js";
import { type MatchOptions, numberDefinition, Pattern, squeezeBlanks, type Variables } from "./pattern.js";

const OPTIONS = {
  "check-prefix": { value: "PREFIX", repeats: true, help: "Use this prefix in place of CHECK" },
  "check-prefixes": { value: "A,B", repeats: true, help: "Use these prefixes in place of CHECK" },
  "implicit-check-not": { value: "PATTERN", repeats: true, help: "Forbid this between all matches" },
  "input-file": { value: "FILE", help: "Check this file in place of standard input" },
  D: { value: "NAME=VALUE", repeats: true, help: "Define a variable" },
  "match-full-lines": { help: "A pattern must match a whole line" },
  "strict-whitespace": { help: "Blanks must match exactly" },
  "ignore-case": { help: "Match letters of either case" },
  "enable-var-scope": { help: "Forget variables at each label" },
  "allow-empty": { help: "Accept an empty input" },
  "allow-unused-prefixes": { help: "Accept a prefix that has no directive" },
  "dump-input": { value: "WHEN", help: "Ignored: a failure always shows a diff" },
} as const;

export interface CheckRequest extends MatchOptions {
  readonly checkFile: string;
  readonly inputFile?: string;
  readonly prefixes: readonly string[];
  readonly implicitNots: readonly string[];
  readonly definitions: Variables;
  readonly scoped: boolean;
  readonly allowEmpty: boolean;
  readonly allowUnusedPrefixes: boolean;
}

function readDefinitions(definitions: readonly string[]): Variables {
  const variables: Variables = new Map();
  for (const definition of definitions) {
    const parts = /^(\$?\w+)=(.*)/.exec(definition);
    if (!parts && !definition.startsWith("#")) throw new UsageError(`-D takes NAME=VALUE, got '${definition}'`);
    try {
      const [name, value] = parts ? [parts[1], parts[2]] : numberDefinition(definition.slice(1), variables);
      variables.set(name, value);
    } catch (error) {
      throw error instanceof SyntaxError ? new UsageError(`-D${definition}: ${error.message}`) : error;
    }
  }
  return variables;
}

export function parseCheckRequest(words: readonly string[]): CheckRequest {
  const { options, operands, undeclared } = parseArguments(words, OPTIONS);
  for (const name of undeclared.keys()) throw unknownOption(name, Object.keys(OPTIONS));
  if (operands.length !== 1) throw new UsageError("FileCheck takes one file of directives, as in 'FileCheck %s'");
  const prefixes = [...options["check-prefix"], ...options["check-prefixes"]].flatMap((list) => list.split(","));
  for (const [index, prefix] of prefixes.entries()) {
    if (!/^(?!COM$|RUN$)[A-Za-z][\w-]*$/.test(prefix)) throw new UsageError(`'${prefix}' cannot be a prefix`);
    if (prefixes.indexOf(prefix) < index) throw new UsageError(`the prefix ${prefix} is given twice`);
  }
  return {
    checkFile: operands[0],
    inputFile: options["input-file"],
    prefixes: prefixes.length > 0 ? prefixes : ["CHECK"],
    implicitNots: options["implicit-check-not"],
    definitions: readDefinitions(options.D),
    matchFullLines: options["match-full-lines"],
    strictWhitespace: options["strict-whitespace"],
    ignoreCase: options["ignore-case"],
    scoped: options["enable-var-scope"],
    allowEmpty: options["allow-empty"],
    allowUnusedPrefixes: options["allow-unused-prefixes"],
  };
}

function implicitNot(text: string, request: CheckRequest): Directive {
  const span = { file: new SourceFile("<command line>", text), start: 0, end: text.length };
  const pattern = new Pattern(text.trim(), span, { ...request, matchFullLines: false });
  return { name: "--implicit-check-not", prefix: "", kind: "NOT", count: 1, pattern };
}

/** Throws if `output` does not satisfy the directives of `file`. */
export function fileCheck(file: SourceFile, output: string, request: CheckRequest): void {
  const directives = readDirectives(file, request.prefixes, request);
  const unused = request.prefixes.filter((prefix) => !directives.some((directive) => directive.prefix === prefix));
  const onlyForbids = request.implicitNots.length > 0 && request.prefixes.join() === "CHECK";
  if (unused.length > 0 && !onlyForbids && (directives.length === 0 || !request.allowUnusedPrefixes)) {
    throw new InputError(`no line has the prefix ${unused.join(" or ")}; 'tdsel test --update' writes such lines`);
  }
  if (!output && !request.allowEmpty) throw new InputError("FileCheck's input is empty");
  const input = request.strictWhitespace ? output : squeezeBlanks(output);
  const mismatches = findMismatches(input, directives, {
    variables: new Map(request.definitions),
    implicitNots: request.implicitNots.map((text) => implicitNot(text, request)),
    scoped: request.scoped,
  });
  if (mismatches.length === 0) return;
  throw new DiagnosticError(
    mismatches.map((mismatch): Diagnostic => ({
      severity: "error",
      code: "check-failed",
      message: `${mismatch.directive.name} ${mismatch.problem}`,
      span: mismatch.directive.pattern.span,
      notes: [{ message: `expected (-) and actual (+):\n${formatMismatch(input, mismatch)}` }],
    })),
  );
}
