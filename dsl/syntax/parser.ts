/** The grammar of statements. After a syntax error it skips the broken statement and goes on with the next. */
import { EOF, type IOrAlt, type IRecognitionException, isRecognitionException } from "chevrotain";
import { Failure } from "../diagnostics/failure.js";
import type * as ast from "./ast.js";
import { brokenStatement, spanOf, syntaxError } from "./syntax-errors.js";
import { TokenStream } from "./token-stream.js";
import * as t from "./tokens.js";
import type { Token } from "./tokens.js";
import { ValueGrammar } from "./value-grammar.js";

export interface ParseListener {
  /** Called for each statement of the file as soon as it is parsed, so that its tree is short-lived. */
  statement(statement: ast.Statement): void;
  error(failure: Failure): void;
}

const NONE: readonly never[] = [];

export class Parser extends ValueGrammar {
  private listener: ParseListener | undefined;

  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  parse(runs: Iterator<Token[]>, listener: ParseListener): void {
    const idle = this.stream;
    try {
      [this.input, this.stream, this.listener, this.depth] = [[], new TokenStream(runs), listener, 0];
      this.file();
    } finally {
      [this.stream, this.listener] = [idle, undefined];
    }
  }

  private readonly file = this.RULE("file", (): void => {
    this.statements(false, (statement) => this.listener?.statement(statement));
  });

  private statements(inBraces: boolean, add: (statement: ast.Statement) => void): void {
    for (;;) {
      this.MANY(() => add(this.statementOrSkipped()));
      const next = this.next();
      if (this.RECORDING_PHASE || next.tokenType === EOF || (inBraces && next.tokenType === t.RightBrace)) return;
      add(this.skip(this.stream.position, "a statement"));
    }
  }

  private statementOrSkipped(): ast.Statement {
    const { depth, stream } = this;
    this.pendingCount = 0;
    const first = (stream.keptFrom = stream.position);
    try {
      return this.SUBRULE(this.statement);
    } catch (error) {
      if (!(error instanceof Error && isRecognitionException(error))) throw error;
      this.depth = depth;
      return this.skip(first, (error as IRecognitionException).message);
    }
  }

  private skip(first: number, expected: string): ast.Statement {
    const { stream } = this;
    this.listener?.error(syntaxError(expected, stream.next, stream.previous));
    // The tokens before a statement that was nested in this one are gone.
    const start = stream.keptFrom > first ? stream.position : first;
    const { length, node } = brokenStatement((index) => stream.at(start + index), stream.position - start);
    while (stream.position < start + length) stream.advance();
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
    const opening = this.token(this.CONSUME(t.LeftBrace));
    this.statements(true, (statement) => statements.push(statement));
    if (this.mayBe(t.RightBrace)) this.CONSUME(t.RightBrace);
    else this.listener?.error(new Failure("syntax", "this '{' is never closed", spanOf(opening)));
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
    const { file, startOffset: start } = this.token(this.CONSUME(t.Def));
    const name = this.recordName();
    const parents = this.OPTION1(this.parents) ?? NONE;
    const body = this.body();
    return { kind: "def", file, start, end: this.stream.end, name, parents, body };
  });

  private readonly defm = this.RULE("defm", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Defm));
    const name = this.recordName();
    const parents = this.parents();
    this.CONSUME(t.Semicolon);
    return { kind: "defm", file, start, end: this.stream.end, name, parents, body: NONE };
  });

  private recordName(): ast.Expression | undefined {
    const isLone = this.stream.type === t.Name && this.stream.ahead(1).tokenType === t.Colon && !this.RECORDING_PHASE;
    return isLone ? this.identifier(this.CONSUME(t.Name)) : this.OPTION(this.anyName);
  }

  private readonly anyName = {
    GATE: (): boolean => this.stream.type !== t.LeftBrace,
    DEF: (): ast.Expression => this.SUBRULE(this.nameValue),
  };

  private readonly parents = (): readonly ast.Reference[] => {
    const first = this.pendingCount;
    this.CONSUME(t.Colon);
    this.AT_LEAST_ONE_SEP(this.references);
    return this.gathered(first) as readonly ast.Reference[];
  };

  private readonly references = { SEP: t.Comma, DEF: (): void => this.gather(this.reference()) };

  private readonly class = this.RULE("class", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Class));
    const name = this.identifier(this.CONSUME(t.Name));
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters)) ?? NONE;
    const parents = this.OPTION1(this.parents) ?? NONE;
    const body = this.body();
    return { kind: "class", file, start, end: this.stream.end, name, parameters, parents, body };
  });

  private readonly multiclass = this.RULE("multiclass", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Multiclass));
    const name = this.identifier(this.CONSUME(t.Name));
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters)) ?? NONE;
    const parents = this.OPTION1(this.parents) ?? NONE;
    const body = this.OR<readonly ast.Statement[]>({
      ERR_MSG: "'{' or ';'",
      DEF: [{ ALT: () => this.SUBRULE(this.braces).statements }, { ALT: this.emptyBody }],
    });
    return { kind: "multiclass", file, start, end: this.stream.end, name, parameters, parents, body };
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
    const { file, startOffset: start } = this.next();
    const hasFieldKeyword = this.OPTION(() => this.CONSUME(t.Field)) !== undefined;
    const type = this.SUBRULE(this.type);
    const name = this.identifier(this.CONSUME(t.Name));
    const value = this.OPTION1(this.initializer);
    return { kind: "declaration", file, start, end: this.stream.end, hasFieldKeyword, type, name, value };
  });

  private readonly initializer = (): ast.Expression => {
    this.CONSUME(t.Equals);
    return this.SUBRULE(this.value);
  };

  private readonly emptyBody = (): readonly never[] => {
    this.CONSUME(t.Semicolon);
    return NONE;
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
    return { kind: "assignment", file: name.file, start: name.start, end: this.stream.end, name, ranges, value };
  }

  private readonly let = this.RULE("let", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Let));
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
    return { kind: "let", file, start, end: this.stream.end, assignments, body };
  });

  private readonly foreach = this.RULE("foreach", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Foreach));
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const braced = this.LA(1).tokenType === t.LeftBrace;
    const ranges = this.OR<ast.Range[]>([
      { ALT: () => this.SUBRULE(this.bracedRanges), IGNORE_AMBIGUITIES: true },
      { ALT: () => [this.SUBRULE(this.range)] },
    ]);
    this.CONSUME(t.In);
    const body = this.SUBRULE(this.block);
    return { kind: "foreach", file, start, end: this.stream.end, name, ranges, braced, body };
  });

  private readonly if = this.RULE("if", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.If));
    const condition = this.SUBRULE(this.value);
    this.CONSUME(t.Then);
    const then = this.SUBRULE(this.block);
    const otherwise = this.OPTION(() => {
      this.CONSUME(t.Else);
      return this.SUBRULE1(this.block);
    });
    return { kind: "if", file, start, end: this.stream.end, condition, then, otherwise };
  });

  private readonly defvar = this.RULE("defvar", (): ast.Defvar => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Defvar));
    const name = this.identifier(this.CONSUME(t.Name));
    const value = this.initializer();
    this.CONSUME(t.Semicolon);
    return { kind: "defvar", file, start, end: this.stream.end, name, value };
  });

  private readonly defset = this.RULE("defset", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Defset));
    const type = this.SUBRULE(this.type);
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const body = this.SUBRULE(this.braces);
    return { kind: "defset", file, start, end: this.stream.end, type, name, body };
  });

  private readonly deftype = this.RULE("deftype", (): ast.Statement => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Deftype));
    const name = this.identifier(this.CONSUME(t.Name));
    this.CONSUME(t.Equals);
    const type = this.SUBRULE(this.type);
    this.CONSUME(t.Semicolon);
    return { kind: "deftype", file, start, end: this.stream.end, name, type };
  });

  private readonly assert = this.RULE("assert", (): ast.CheckSyntax => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Assert));
    const condition = this.SUBRULE(this.value);
    this.CONSUME(t.Comma);
    const message = this.SUBRULE1(this.value);
    this.CONSUME(t.Semicolon);
    return { kind: "assert", file, start, end: this.stream.end, condition, message };
  });

  private readonly dump = this.RULE("dump", (): ast.CheckSyntax => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Dump));
    const message = this.SUBRULE(this.value);
    this.CONSUME(t.Semicolon);
    return { kind: "dump", file, start, end: this.stream.end, condition: undefined, message };
  });
}
