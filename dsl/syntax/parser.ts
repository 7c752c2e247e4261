/** The grammar of statements. After a syntax error it skips the broken statement and goes on with the next. */
import { createTokenInstance, EOF, type IOrAlt, isRecognitionException } from "chevrotain";
import { Failure } from "../diagnostics/failure.js";
import type * as ast from "./ast.js";
import { brokenStatement, spanOf, STATEMENTS, syntaxError } from "./syntax-errors.js";
import * as t from "./tokens.js";
import type { Token } from "./tokens.js";
import { ValueGrammar } from "./value-grammar.js";

interface ParseListener {
  /** Called for each statement of the file as soon as it is parsed, so that its tree is short-lived. */
  statement(statement: ast.Statement): void;
  error(failure: Failure): void;
}

const END = createTokenInstance(EOF, "", 0, 0, 0, 0, 0, 0) as Token;

/**
 * Regroups tokens into batches of whole statements, so that a large file's tokens are never all alive.
 * A batch ends with the token that follows its statements.
 */
function* batchesOf(runs: Iterable<readonly Token[]>): Generator<Token[]> {
  const pending: Token[] = [];
  let depth = 0;
  for (const run of runs) {
    let cut = 0;
    for (const token of run) {
      const before = pending.at(-1)?.tokenType;
      const isAfterStatement = depth === 0 && (before === t.Semicolon || before === t.RightBrace);
      if (isAfterStatement && STATEMENTS.has(token.tokenType)) cut = pending.length;
      if (token.tokenType === t.LeftBrace) depth++;
      else if (token.tokenType === t.RightBrace && depth > 0) depth--;
      pending.push(token);
    }
    if (cut > 0) yield [...pending.splice(0, cut), pending[0]];
  }
  yield [...pending, END];
}

export class Parser extends ValueGrammar {
  private listener: ParseListener | undefined;
  /** The token after the statements of this batch. */
  private last: Token | undefined;

  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  parse(runs: Iterable<readonly Token[]>, listener: ParseListener): void {
    try {
      for (const batch of batchesOf(runs)) {
        [this.input, this.listener, this.depth, this.last] = [batch, listener, 0, batch.at(-1)];
        this.file();
      }
    } finally {
      [this.input, this.listener, this.last] = [[], undefined, undefined];
    }
  }

  private readonly file = this.RULE("file", (): void => {
    this.statements(false, (statement) => this.listener?.statement(statement));
    this.ACTION(() => this.SKIP_TOKEN());
  });

  private statements(inBraces: boolean, add: (statement: ast.Statement) => void): void {
    for (;;) {
      this.MANY({ GATE: () => this.next !== this.last, DEF: () => add(this.statementOrSkipped()) });
      const { next } = this;
      if (next === this.last || next.tokenType === EOF || (inBraces && next.tokenType === t.RightBrace)) return;
      add(this.skip(next, "a statement"));
    }
  }

  private statementOrSkipped(): ast.Statement {
    const { depth, next } = this;
    try {
      return this.SUBRULE(this.statement);
    } catch (error) {
      if (!(error instanceof Error && isRecognitionException(error))) throw error;
      this.depth = depth;
      return this.skip(next, error.message);
    }
  }

  private skip(first: Token, expected: string): ast.Statement {
    this.listener?.error(syntaxError(expected, this.next, this.LA(0)));
    const consumed = this.input.indexOf(this.next) - this.input.indexOf(first);
    const { length, node } = brokenStatement((index) => this.LA(1 + index - consumed), consumed);
    for (let skipped = consumed; skipped < length; skipped++) this.SKIP_TOKEN();
    return node;
  }

  private readonly statementForms: { ERR_MSG: string; DEF: IOrAlt<ast.Statement>[] } = {
    ERR_MSG: "a statement",
    DEF: [
      { ALT: () => this.SUBRULE(this.def) },
      { ALT: () => this.SUBRULE(this.defm) },
      { ALT: () => this.SUBRULE(this.class) },
      { ALT: () => this.SUBRULE(this.multiclass) },
      { ALT: () => this.SUBRULE(this.let) },
      { ALT: () => this.SUBRULE(this.foreach) },
      { ALT: () => this.SUBRULE(this.if) },
      { ALT: () => this.SUBRULE(this.defvar) },
      { ALT: () => this.SUBRULE(this.defset) },
      { ALT: () => this.SUBRULE(this.deftype) },
      { ALT: () => this.SUBRULE(this.assert) },
      { ALT: () => this.SUBRULE(this.dump) },
    ],
  };

  private readonly statement = this.RULE("statement", (): ast.Statement => {
    this.descend();
    const statement = this.OR(this.statementForms);
    this.depth--;
    return statement;
  });

  private readonly braces = this.RULE("braces", (): ast.Block => {
    const statements: ast.Statement[] = [];
    const opening = this.CONSUME(t.LeftBrace) as Token;
    this.statements(true, (statement) => statements.push(statement));
    const isClosed = this.OPTION(() => this.CONSUME(t.RightBrace));
    if (!isClosed) this.listener?.error(new Failure("syntax", "this '{' is never closed", spanOf(opening)));
    return { braced: true, statements };
  });

  private readonly block = this.RULE("block", (): ast.Block =>
    this.OR<ast.Block>({
      ERR_MSG: "a statement or '{'",
      DEF: [
        { ALT: () => this.SUBRULE(this.braces) },
        { ALT: () => ({ braced: false, statements: [this.SUBRULE(this.statement)] }) },
      ],
    }),
  );

  private readonly def = this.RULE("def", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Def) as Token;
    const name = this.recordName();
    const parents = this.OPTION1(this.parents) ?? [];
    const body = this.body();
    return { kind: "def", file, start, end: this.end, name, parents, body };
  });

  private readonly defm = this.RULE("defm", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Defm) as Token;
    const name = this.recordName();
    const parents = this.parents();
    this.CONSUME(t.Semicolon);
    return { kind: "defm", file, start, end: this.end, name, parents, body: [] };
  });

  private recordName(): ast.Expression | undefined {
    return this.OPTION({ GATE: this.unless(t.LeftBrace), DEF: () => this.SUBRULE(this.nameValue) });
  }

  private readonly parents = (): ast.Reference[] => {
    const parents: ast.Reference[] = [];
    this.CONSUME(t.Colon);
    this.AT_LEAST_ONE_SEP({ SEP: t.Comma, DEF: () => parents.push(this.reference()) });
    return parents;
  };

  private reference(): ast.Reference {
    const target = this.identifier(this.CONSUME2(t.Name));
    const { file, start, end } = target;
    const instance = this.OPTION2(() => this.SUBRULE(this.instance, { ARGS: [target] }));
    return instance ?? { kind: "instance", file, start, end, target, args: [], names: undefined };
  }

  private readonly class = this.RULE("class", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Class) as Token;
    const name = this.identifier(this.CONSUME(t.Name));
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters)) ?? [];
    const parents = this.OPTION1(this.parents) ?? [];
    const body = this.body();
    return { kind: "class", file, start, end: this.end, name, parameters, parents, body };
  });

  private readonly multiclass = this.RULE("multiclass", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Multiclass) as Token;
    const name = this.identifier(this.CONSUME(t.Name));
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters)) ?? [];
    const parents = this.OPTION1(this.parents) ?? [];
    const body = this.OR<readonly ast.Statement[]>({
      ERR_MSG: "'{' or ';'",
      DEF: [{ ALT: () => this.SUBRULE(this.braces).statements }, { ALT: this.emptyBody }],
    });
    return { kind: "multiclass", file, start, end: this.end, name, parameters, parents, body };
  });

  private readonly parameters = this.RULE("parameters", (): ast.Declaration[] => {
    const parameters: ast.Declaration[] = [];
    this.CONSUME(t.Less);
    this.AT_LEAST_ONE_SEP({
      SEP: t.Comma,
      ERR_MSG: "a type",
      DEF: () => parameters.push(this.SUBRULE(this.declaration)),
    });
    this.CONSUME(t.Greater);
    return parameters;
  });

  private readonly declaration = this.RULE("declaration", (): ast.Declaration => {
    const { file, startOffset: start } = this.next;
    const hasFieldKeyword = this.OPTION(() => this.CONSUME(t.Field)) !== undefined;
    const type = this.SUBRULE(this.type);
    const name = this.identifier(this.CONSUME(t.Name));
    const value = this.OPTION1(this.initializer);
    return { kind: "declaration", file, start, end: this.end, hasFieldKeyword, type, name, value };
  });

  private readonly emptyBody = (): readonly never[] => {
    this.CONSUME(t.Semicolon);
    return [];
  };

  private readonly bodyForms: { ERR_MSG: string; DEF: IOrAlt<readonly ast.BodyItem[]>[] } = {
    ERR_MSG: "':', '{' or ';'",
    DEF: [{ ALT: this.emptyBody }, { ALT: () => this.SUBRULE(this.bodyItems) }],
  };

  private body(): readonly ast.BodyItem[] {
    return this.OR(this.bodyForms);
  }

  private readonly bodyItems = this.RULE("bodyItems", (): readonly ast.BodyItem[] => {
    const items: ast.BodyItem[] = [];
    this.CONSUME(t.LeftBrace);
    this.MANY(() => items.push(this.OR1(this.itemForms)));
    this.CONSUME(t.RightBrace);
    return items;
  });

  private readonly itemForms: IOrAlt<ast.BodyItem>[] = [
    {
      ALT: () => {
        const declaration = this.SUBRULE(this.declaration);
        this.CONSUME1(t.Semicolon);
        return declaration;
      },
    },
    {
      ALT: () => {
        this.CONSUME(t.Let);
        const assignment = this.assignment(() => this.SUBRULE(this.bracedRanges));
        this.CONSUME2(t.Semicolon);
        return assignment;
      },
    },
    { ALT: () => this.SUBRULE(this.defvar) },
    { ALT: () => this.SUBRULE(this.assert) },
    { ALT: () => this.SUBRULE(this.dump) },
  ];

  private assignment(bitRanges: () => ast.Range[]): ast.Assignment {
    const name = this.identifier(this.CONSUME(t.Name));
    const ranges = this.OPTION(bitRanges);
    const value = this.initializer();
    return { kind: "assignment", file: name.file, start: name.start, end: this.end, name, ranges, value };
  }

  private readonly let = this.RULE("let", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Let) as Token;
    const assignments: ast.Assignment[] = [];
    const bitRanges = (): ast.Range[] => {
      this.CONSUME(t.Less);
      const ranges = this.SUBRULE(this.ranges);
      this.CONSUME(t.Greater);
      return ranges;
    };
    this.AT_LEAST_ONE_SEP({ SEP: t.Comma, DEF: () => assignments.push(this.assignment(bitRanges)) });
    this.CONSUME(t.In);
    const body = this.SUBRULE(this.block);
    return { kind: "let", file, start, end: this.end, assignments, body };
  });

  private readonly foreach = this.RULE("foreach", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Foreach) as Token;
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const braced = this.LA(1).tokenType === t.LeftBrace;
    const ranges = this.OR<ast.Range[]>([
      { ALT: () => this.SUBRULE(this.bracedRanges), IGNORE_AMBIGUITIES: true },
      { ALT: () => [this.SUBRULE(this.range)] },
    ]);
    this.CONSUME(t.In);
    const body = this.SUBRULE(this.block);
    return { kind: "foreach", file, start, end: this.end, name, ranges, braced, body };
  });

  private readonly if = this.RULE("if", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.If) as Token;
    const condition = this.SUBRULE(this.value);
    this.CONSUME(t.Then);
    const then = this.SUBRULE(this.block);
    const otherwise = this.OPTION(() => {
      this.CONSUME(t.Else);
      return this.SUBRULE1(this.block);
    });
    return { kind: "if", file, start, end: this.end, condition, then, otherwise };
  });

  private readonly defvar = this.RULE("defvar", (): ast.Defvar => {
    const { file, startOffset: start } = this.CONSUME(t.Defvar) as Token;
    const name = this.identifier(this.CONSUME(t.Name));
    const value = this.initializer();
    this.CONSUME(t.Semicolon);
    return { kind: "defvar", file, start, end: this.end, name, value };
  });

  private readonly defset = this.RULE("defset", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Defset) as Token;
    const type = this.SUBRULE(this.type);
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const body = this.SUBRULE(this.braces);
    return { kind: "defset", file, start, end: this.end, type, name, body };
  });

  private readonly deftype = this.RULE("deftype", (): ast.Statement => {
    const { file, startOffset: start } = this.CONSUME(t.Deftype) as Token;
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const type = this.SUBRULE(this.type);
    this.CONSUME(t.Semicolon);
    return { kind: "deftype", file, start, end: this.end, name, type };
  });

  private readonly assert = this.RULE("assert", (): ast.CheckSyntax => {
    const { file, startOffset: start } = this.CONSUME(t.Assert) as Token;
    const condition = this.SUBRULE(this.value);
    this.CONSUME(t.Comma);
    const message = this.SUBRULE1(this.value);
    this.CONSUME(t.Semicolon);
    return { kind: "assert", file, start, end: this.end, condition, message };
  });

  private readonly dump = this.RULE("dump", (): ast.CheckSyntax => {
    const { file, startOffset: start } = this.CONSUME(t.Dump) as Token;
    const message = this.SUBRULE(this.value);
    this.CONSUME(t.Semicolon);
    return { kind: "dump", file, start, end: this.end, condition: undefined, message };
  });
}
