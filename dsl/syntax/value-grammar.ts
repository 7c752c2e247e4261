/**
 * The grammar of types and values, with embedded actions that build the syntax tree.
 * chevrotain runs each rule once on dummy tokens to record the grammar, so actions only gather what they are given.
 */
import { EmbeddedActionsParser, type ConsumeMethodOpts, type IOrAlt, type IToken, type TokenType } from "chevrotain";
import { limitExceeded, LIMITS } from "../limits.js";
import type { Expression, Identifier, Range, Reference, TypeSyntax } from "./ast.js";
import { TableLookahead } from "./lookahead.js";
import { messageProvider, spanOf } from "./syntax-errors.js";
import { TokenStream } from "./token-stream.js";
import * as t from "./tokens.js";
import type { Token } from "./tokens.js";

const NONE: readonly never[] = [];

export abstract class ValueGrammar extends EmbeddedActionsParser {
  protected depth = 0;
  protected stream = new TokenStream([].values());
  /** The items of the sequences being parsed. With them here, a repetition needs no closure and no growing array. */
  private readonly pending: Expression[] = [];
  protected pendingCount = 0;
  /** The labels of the innermost list of template arguments, by place in `pending`. */
  private argumentNames: (Expression | undefined)[] | undefined = undefined;

  constructor(validate: boolean) {
    super([...t.TOKENS], {
      maxLookahead: 1,
      lookaheadStrategy: new TableLookahead(),
      skipValidations: !validate,
      errorMessageProvider: messageProvider,
    });
  }

  // chevrotain's lexer adapter: these four replace its array of all tokens with the stream.
  protected override LA(distance: number): Token {
    return this.stream.ahead(distance - 1);
  }

  protected override LA_FAST(distance: number): Token {
    return distance === 1 ? this.stream.next : this.LA(distance);
  }

  protected consumeToken(): void {
    this.stream.advance();
  }

  protected exportLexerState(): number {
    return this.stream.position;
  }

  /** A token that matches is taken without the six calls that serve recovery and syntax trees, which are both off. */
  protected override CONSUME(type: TokenType, options?: ConsumeMethodOpts): IToken {
    return this.stream.type === type ? this.stream.advance() : super.CONSUME(type, options);
  }

  /** The dummy tokens have floating-point offsets, and would make the engine box the offsets of every later node. */
  protected token(consumed: IToken): Token {
    return this.RECORDING_PHASE ? this.stream.next : (consumed as Token);
  }

  protected next(): Token {
    return this.stream.next;
  }

  protected gather(item: Expression): void {
    this.pending[this.pendingCount++] = item;
  }

  /** The items that have been gathered since there were `first`. */
  protected gathered(first: number): readonly Expression[] {
    const { pending, pendingCount: end } = this;
    this.pendingCount = first;
    if (end === first) return NONE;
    return end === first + 1 ? [pending[first]] : pending.slice(first, end);
  }

  /** Most optional parts are absent; testing the token first saves setting up an `OPTION` or a `MANY` for them. */
  protected mayBe(type: TokenType): boolean {
    return this.stream.type === type || this.RECORDING_PHASE;
  }

  protected descend(): void {
    if (++this.depth > LIMITS.syntaxDepth.most) throw limitExceeded(LIMITS.syntaxDepth, spanOf(this.LA(0)));
  }

  protected identifier(token: IToken): Identifier {
    const { file, startOffset: start, image: name } = this.token(token);
    return { kind: "name", file, start, end: start + name.length, name };
  }

  private literal(kind: "integer" | "binary" | "string" | "code" | "unset", first: Token, text: string): Expression {
    return { kind, file: first.file, start: first.startOffset, end: this.stream.end, text };
  }

  private plainLiteral(kind: "integer" | "binary" | "unset", token: IToken): Expression {
    return this.literal(kind, this.token(token), token.image);
  }

  protected readonly type = this.RULE("type", (): TypeSyntax => {
    const { file, startOffset: start } = this.next();
    this.descend();
    const type = this.OR<TypeSyntax>({
      ERR_MSG: "a type",
      DEF: [
        { ALT: () => this.identifier(this.CONSUME(t.Name)) },
        { ALT: () => ({ ...this.identifier(this.CONSUME(t.SimpleType)), kind: "simple" }) },
        {
          ALT: () => {
            this.CONSUME(t.Bits);
            this.CONSUME(t.Less);
            const width = this.CONSUME(t.Integer).image;
            this.CONSUME(t.Greater);
            return { kind: "bits", file, start, end: this.stream.end, width };
          },
        },
        {
          ALT: () => {
            this.CONSUME(t.List);
            const element = this.SUBRULE(this.typeArgument);
            return { kind: "list", file, start, end: this.stream.end, element };
          },
        },
      ],
    });
    this.depth--;
    return type;
  });

  private readonly typeArgument = this.RULE("typeArgument", (): TypeSyntax => {
    this.CONSUME(t.Less);
    const type = this.SUBRULE(this.type);
    this.CONSUME(t.Greater);
    return type;
  });

  private readonly primaries: { ERR_MSG: string; DEF: IOrAlt<Expression>[] } = {
    ERR_MSG: "a value",
    DEF: [
      {
        ALT: () => {
          const name = this.identifier(this.CONSUME(t.Name));
          return this.mayBe(t.Less) ? (this.templateArguments(name) ?? name) : name;
        },
      },
      { ALT: () => this.list() },
      { ALT: () => this.plainLiteral("integer", this.CONSUME(t.Integer)) },
      { ALT: () => this.strings() },
      { ALT: () => this.SUBRULE(this.dag) },
      { ALT: () => this.SUBRULE(this.bang) },
      { ALT: () => this.SUBRULE(this.cond) },
      { ALT: () => this.SUBRULE(this.bits) },
      { ALT: () => this.plainLiteral("binary", this.CONSUME(t.Binary)) },
      { ALT: () => this.plainLiteral("integer", this.CONSUME(t.Truth)) },
      { ALT: () => this.plainLiteral("unset", this.CONSUME(t.Question)) },
      {
        ALT: () => {
          const code = this.token(this.CONSUME(t.Code));
          return this.literal("code", code, code.image);
        },
      },
    ],
  };

  protected readonly value = this.RULE("value", (): Expression => this.suffixed(true));

  /** A record's name, or what follows `#`: there a `{` opens a body, not a bit range. */
  protected readonly nameValue = this.RULE("nameValue", (): Expression => this.suffixed(false));

  /** A value in a sequence. Most are a single token, which needs no look-ahead tables and no rule of its own. */
  protected item(occurrence = 0): Expression {
    const { type } = this.stream;
    if ((type === t.Name || type === t.Text || type === t.Integer) && !this.RECORDING_PHASE) {
      const after = this.stream.ahead(1).tokenType;
      if (after === t.Comma || after === t.RightBracket || after === t.Greater || after === t.RightParen) {
        if (type === t.Name) return this.identifier(this.CONSUME(t.Name));
        return type === t.Text ? this.strings() : this.plainLiteral("integer", this.CONSUME(t.Integer));
      }
    }
    return this.subrule(occurrence, this.value);
  }

  private suffixed(bitRanges: boolean): Expression {
    this.descend();
    let value = this.OR(this.primaries);
    const next = this.stream.type;
    const hasSuffix = next === t.Dot || next === t.Paste || next === t.LeftBracket || next === t.LeftBrace;
    if (hasSuffix || this.RECORDING_PHASE) value = this.suffixes(value, bitRanges);
    this.depth--;
    return value;
  }

  private suffixes(base: Expression, bitRanges: boolean): Expression {
    const { file, start } = base;
    const suffixes: IOrAlt<Expression>[] = [
      {
        ALT: () => {
          this.CONSUME(t.Dot);
          const field = this.identifier(this.CONSUME1(t.Name));
          return { kind: "field", file, start, end: field.end, base, field };
        },
      },
      {
        ALT: () => {
          this.CONSUME(t.Paste);
          const right = this.OPTION1({
            GATE: () => this.stream.type !== t.LeftBrace,
            DEF: () => this.SUBRULE(this.nameValue),
          });
          return { kind: "paste", file, start, end: this.stream.end, base, right };
        },
      },
      {
        ALT: () => {
          this.CONSUME1(t.LeftBracket);
          const ranges = [this.SUBRULE(this.range)];
          let trailingComma = false;
          this.MANY3({
            GATE: () => !trailingComma,
            DEF: () => {
              this.CONSUME1(t.Comma);
              trailingComma = this.OPTION2(() => ranges.push(this.SUBRULE1(this.range))) === undefined;
            },
          });
          this.CONSUME1(t.RightBracket);
          return { kind: "slice", file, start, end: this.stream.end, base, ranges, trailingComma };
        },
      },
    ];
    const bitRange = (): Expression => {
      const ranges = this.SUBRULE(this.bracedRanges);
      return { kind: "bit-range", file, start, end: this.stream.end, base, ranges };
    };
    if (bitRanges) suffixes.push({ ALT: bitRange });
    const { depth } = this;
    this.MANY2(() => {
      base = this.OR1(suffixes);
      this.descend();
    });
    this.depth = depth;
    return base;
  }

  /** Adjacent string literals are one string. */
  private strings(): Expression {
    const first = this.token(this.CONSUME(t.Text));
    const text = t.unquote(first.image);
    return this.literal("string", first, this.mayBe(t.Text) ? this.moreStrings(text) : text);
  }

  private moreStrings(text: string): string {
    this.MANY1(() => (text += t.unquote(this.CONSUME1(t.Text).image)));
    return text;
  }

  protected reference(): Reference {
    const target = this.identifier(this.CONSUME2(t.Name));
    const { file, start, end } = target;
    return (
      this.templateArguments(target) ?? { kind: "instance", file, start, end, target, args: NONE, names: undefined }
    );
  }

  private templateArguments(target: Identifier): Reference | undefined {
    const { pendingCount: first, argumentNames: outerNames } = this;
    this.argumentNames = undefined;
    const isGiven = this.OPTION4(this.argumentList);
    const names = (this.argumentNames as Reference["names"])?.slice(first);
    this.argumentNames = outerNames;
    if (!isGiven) return undefined;
    const { file, start } = target;
    return { kind: "instance", file, start, end: this.stream.end, target, args: this.gathered(first), names };
  }

  private readonly argumentList = (): boolean => {
    this.CONSUME(t.Less);
    this.MANY_SEP2(this.arguments);
    this.CONSUME(t.Greater);
    return true;
  };

  private readonly arguments = {
    SEP: t.Comma,
    DEF: (): void => {
      const first = this.item();
      const value = this.mayBe(t.Equals) ? this.OPTION3(this.namedValue) : undefined;
      if (value !== undefined) (this.argumentNames ??= [])[this.pendingCount] = first;
      this.gather(value ?? first);
    },
  };

  private readonly namedValue = (): Expression => {
    this.CONSUME(t.Equals);
    return this.SUBRULE1(this.value);
  };

  private list(): Expression {
    const { file, startOffset: start } = this.token(this.CONSUME(t.LeftBracket));
    const first = this.pendingCount;
    this.MANY_SEP(this.listItems);
    this.CONSUME(t.RightBracket);
    const items = this.gathered(first);
    const element = this.mayBe(t.Less) ? this.OPTION5(this.elementType) : undefined;
    return { kind: "list", file, start, end: this.stream.end, items, element };
  }

  /** A comma may follow the last. */
  private readonly listItems = {
    SEP: t.Comma,
    DEF: (): void => {
      if (this.stream.type !== t.RightBracket || this.RECORDING_PHASE) this.gather(this.item(2));
    },
  };

  private readonly items = { SEP: t.Comma, DEF: (): void => this.gather(this.item()) };
  private readonly elementType = (): TypeSyntax => this.SUBRULE(this.typeArgument);

  private readonly bits = this.RULE("bits", (): Expression => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.LeftBrace));
    const first = this.pendingCount;
    this.MANY_SEP(this.items);
    this.CONSUME(t.RightBrace);
    return { kind: "bits", file, start, end: this.stream.end, items: this.gathered(first) };
  });

  private readonly dag = this.RULE("dag", (): Expression => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.LeftParen));
    const operator = this.SUBRULE(this.value);
    const name = this.label(1);
    const args: Expression[] = [];
    const names: (string | undefined)[] = [];
    const forms: IOrAlt<void>[] = [
      {
        ALT: () => {
          args.push(this.item(1));
          names.push(this.label(2));
        },
      },
      {
        ALT: () => {
          const label = this.CONSUME(t.Label);
          args.push(this.plainLiteral("unset", label));
          names.push(label.image.slice(1));
        },
      },
    ];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => this.OR({ ERR_MSG: "a value", DEF: forms }) });
    this.CONSUME(t.RightParen);
    return { kind: "dag", file, start, end: this.stream.end, operator, name, args, names };
  });

  private label(occurrence: number): string | undefined {
    if (!this.mayBe(t.Colon)) return undefined;
    return this.option(occurrence, () => {
      this.consume(occurrence, t.Colon);
      return this.consume(occurrence, t.Label).image.slice(1);
    });
  }

  private readonly bang = this.RULE("bang", (): Expression => {
    const { file, startOffset: start, image } = this.token(this.CONSUME(t.Bang));
    const type = this.mayBe(t.Less) ? this.OPTION(this.elementType) : undefined;
    const first = this.pendingCount;
    this.CONSUME(t.LeftParen);
    this.MANY_SEP(this.items);
    this.CONSUME(t.RightParen);
    const operands = this.gathered(first);
    return { kind: "bang", file, start, end: this.stream.end, name: image.slice(1), type, operands };
  });

  private readonly cond = this.RULE("cond", (): Expression => {
    const { file, startOffset: start } = this.token(this.CONSUME(t.Cond));
    const operands: Expression[] = [];
    this.CONSUME(t.LeftParen);
    this.MANY_SEP({
      SEP: t.Comma,
      DEF: () => {
        if (this.stream.type === t.RightParen && !this.RECORDING_PHASE) return;
        operands.push(this.item());
        this.CONSUME(t.Colon);
        operands.push(this.SUBRULE1(this.value));
      },
    });
    this.CONSUME(t.RightParen);
    return { kind: "bang", file, start, end: this.stream.end, name: "cond", type: undefined, operands };
  });

  protected readonly range = this.RULE("range", (): Range => {
    const from = this.SUBRULE(this.value);
    const to = this.OPTION(() =>
      this.OR<Expression>([
        {
          ALT: () => {
            this.OR1([{ ALT: () => this.CONSUME(t.Ellipsis) }, { ALT: () => this.CONSUME(t.Minus) }]);
            return this.SUBRULE1(this.value);
          },
        },
        {
          ALT: () => {
            const end = this.token(this.CONSUME(t.Integer));
            return this.literal("integer", end, end.image.startsWith("-") ? end.image.slice(1) : `-${end.image}`);
          },
        },
      ]),
    );
    return { from, to };
  });

  protected readonly ranges = this.RULE("ranges", (): Range[] => {
    const ranges: Range[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: t.Comma, ERR_MSG: "a range", DEF: () => ranges.push(this.SUBRULE(this.range)) });
    return ranges;
  });

  protected readonly bracedRanges = this.RULE("bracedRanges", (): Range[] => {
    this.CONSUME(t.LeftBrace);
    const ranges = this.SUBRULE(this.ranges);
    this.CONSUME(t.RightBrace);
    return ranges;
  });
}
