/**
 * The grammar of types and values, with embedded actions that build the syntax tree.
 * chevrotain runs each rule once on dummy tokens to record the grammar, so actions only gather what they are given.
 */
import { EmbeddedActionsParser, type IOrAlt, type IToken, type TokenType } from "chevrotain";
import { limitExceeded, LIMITS } from "../diagnostics/limits.js";
import type { Expression, Identifier, Range, Reference, TypeSyntax } from "./ast.js";
import { messageProvider, spanOf } from "./syntax-errors.js";
import * as t from "./tokens.js";
import type { Token } from "./tokens.js";

export abstract class ValueGrammar extends EmbeddedActionsParser {
  protected depth = 0;

  constructor(validate: boolean) {
    super([...t.TOKENS], { maxLookahead: 1, skipValidations: !validate, errorMessageProvider: messageProvider });
  }

  protected get next(): Token {
    return this.LA(1) as Token;
  }

  /** The offset after the last token consumed. */
  protected get end(): number {
    const { startOffset, image } = this.LA(0);
    return startOffset + image.length;
  }

  /** A gate that closes on one type of token. */
  protected unless(type: TokenType): () => boolean {
    return () => this.next.tokenType !== type;
  }

  protected descend(): void {
    if (++this.depth > LIMITS.syntaxDepth.most) throw limitExceeded(LIMITS.syntaxDepth, spanOf(this.LA(0) as Token));
  }

  protected identifier(token: IToken): Identifier {
    const { file, startOffset: start, image: name } = token as Token;
    return { kind: "name", file, start, end: start + name.length, name };
  }

  private literal(
    kind: "integer" | "binary" | "string" | "code" | "unset",
    first: IToken,
    text = first.image,
  ): Expression {
    return { kind, file: (first as Token).file, start: first.startOffset, end: this.end, text };
  }

  protected readonly type = this.RULE("type", (): TypeSyntax => {
    const { file, startOffset: start } = this.next;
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
            return { kind: "bits", file, start, end: this.end, width };
          },
        },
        {
          ALT: () => {
            this.CONSUME(t.List);
            const element = this.SUBRULE(this.typeArgument);
            return { kind: "list", file, start, end: this.end, element };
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

  private readonly primaries: IOrAlt<Expression>[] = [
    {
      ALT: () => {
        const name = this.identifier(this.CONSUME(t.Name));
        return this.OPTION(() => this.SUBRULE(this.instance, { ARGS: [name] })) ?? name;
      },
    },
    { ALT: () => this.SUBRULE(this.list) },
    { ALT: () => this.SUBRULE(this.strings) },
    { ALT: () => this.SUBRULE(this.dag) },
    { ALT: () => this.SUBRULE(this.bang) },
    { ALT: () => this.SUBRULE(this.cond) },
    { ALT: () => this.SUBRULE(this.bits) },
    { ALT: () => this.literal("integer", this.CONSUME(t.Integer)) },
    { ALT: () => this.literal("binary", this.CONSUME(t.Binary)) },
    { ALT: () => this.literal("integer", this.CONSUME(t.Truth)) },
    { ALT: () => this.literal("unset", this.CONSUME(t.Question)) },
    { ALT: () => this.literal("code", this.CONSUME(t.Code)) },
  ];

  protected readonly value = this.RULE("value", (): Expression => this.suffixed());

  /** A record's name, or what follows `#`: there a `{` opens a body, not a bit range. */
  protected readonly nameValue = this.RULE("nameValue", (): Expression => this.suffixed(this.unless(t.LeftBrace)));

  private suffixed(GATE?: () => boolean): Expression {
    const { depth } = this;
    this.descend();
    let value = this.OR(this.primaries);
    this.MANY({
      GATE,
      DEF: () => {
        value = this.SUBRULE(this.suffix, { ARGS: [value] });
        this.descend();
      },
    });
    this.depth = depth;
    return value;
  }

  private readonly suffix = this.RULE("suffix", (base: Expression): Expression => {
    const { file, start } = this.RECORDING_PHASE ? spanOf(this.next) : base;
    return this.OR<Expression>([
      {
        ALT: () => {
          this.CONSUME(t.Dot);
          const field = this.identifier(this.CONSUME(t.Name));
          return { kind: "field", file, start, end: this.end, base, field };
        },
      },
      {
        ALT: () => {
          this.CONSUME(t.Paste);
          const right = this.OPTION({ GATE: this.unless(t.LeftBrace), DEF: () => this.SUBRULE(this.nameValue) });
          return { kind: "paste", file, start, end: this.end, base, right };
        },
      },
      {
        ALT: () => {
          this.CONSUME(t.LeftBracket);
          const ranges = [this.SUBRULE(this.range)];
          let trailingComma = false;
          this.MANY({
            GATE: () => !trailingComma,
            DEF: () => {
              this.CONSUME(t.Comma);
              trailingComma = this.OPTION1(() => ranges.push(this.SUBRULE1(this.range))) === undefined;
            },
          });
          this.CONSUME(t.RightBracket);
          return { kind: "slice", file, start, end: this.end, base, ranges, trailingComma };
        },
      },
      {
        ALT: () => {
          const ranges = this.SUBRULE(this.bracedRanges);
          return { kind: "bit-range", file, start, end: this.end, base, ranges };
        },
      },
    ]);
  });

  /** Adjacent string literals are one string. */
  private readonly strings = this.RULE("strings", (): Expression => {
    const first = this.next;
    let text = "";
    this.AT_LEAST_ONE(() => (text += t.unquote(this.CONSUME(t.Text).image)));
    return this.literal("string", first, text);
  });

  /** What follows the name in `Name<arguments>`. */
  protected readonly instance = this.RULE("instance", (target: Identifier): Reference => {
    const args: Expression[] = [];
    let names: (Expression | undefined)[] | undefined;
    this.CONSUME(t.Less);
    this.MANY_SEP({
      SEP: t.Comma,
      DEF: () => {
        const first = this.SUBRULE(this.value);
        const value = this.OPTION(this.initializer);
        if (value !== undefined) (names ??= [])[args.length] = first;
        args.push(value ?? first);
      },
    });
    this.CONSUME(t.Greater);
    return this.ACTION(() => {
      return { kind: "instance", file: target.file, start: target.start, end: this.end, target, args, names };
    });
  });

  protected readonly initializer = (): Expression => {
    this.CONSUME(t.Equals);
    return this.SUBRULE9(this.value);
  };

  /** Values with commas between them. */
  private values(): Expression[] {
    const values: Expression[] = [];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => values.push(this.SUBRULE(this.value)) });
    return values;
  }

  /** Whether a sequence ends here, after a trailing comma. */
  private isAt(closer: TokenType): boolean {
    return this.next.tokenType === closer;
  }

  private readonly list = this.RULE("list", (): Expression => {
    const { file, startOffset: start } = this.CONSUME(t.LeftBracket) as Token;
    const items: Expression[] = [];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => this.isAt(t.RightBracket) || items.push(this.SUBRULE(this.value)) });
    this.CONSUME(t.RightBracket);
    const element = this.OPTION(() => this.SUBRULE(this.typeArgument));
    return { kind: "list", file, start, end: this.end, items, element };
  });

  private readonly bits = this.RULE("bits", (): Expression => {
    const { file, startOffset: start } = this.CONSUME(t.LeftBrace) as Token;
    const items = this.values();
    this.CONSUME(t.RightBrace);
    return { kind: "bits", file, start, end: this.end, items };
  });

  private readonly dag = this.RULE("dag", (): Expression => {
    const { file, startOffset: start } = this.CONSUME(t.LeftParen) as Token;
    const operator = this.SUBRULE(this.value);
    const name = this.label(1);
    const args: Expression[] = [];
    const names: (string | undefined)[] = [];
    const forms: IOrAlt<void>[] = [
      {
        ALT: () => {
          args.push(this.SUBRULE1(this.value));
          names.push(this.label(2));
        },
      },
      {
        ALT: () => {
          const label = this.CONSUME(t.Label);
          args.push(this.literal("unset", label));
          names.push(label.image.slice(1));
        },
      },
    ];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => this.OR(forms) });
    this.CONSUME(t.RightParen);
    return { kind: "dag", file, start, end: this.end, operator, name, args, names };
  });

  private label(occurrence: number): string | undefined {
    return this.option(occurrence, () => {
      this.consume(occurrence, t.Colon);
      return this.consume(occurrence, t.Label).image.slice(1);
    });
  }

  private readonly bang = this.RULE("bang", (): Expression => {
    const { file, startOffset: start, image } = this.CONSUME(t.Bang) as Token;
    const type = this.OPTION(() => this.SUBRULE(this.typeArgument));
    this.CONSUME(t.LeftParen);
    const operands = this.values();
    this.CONSUME(t.RightParen);
    return { kind: "bang", file, start, end: this.end, name: image.slice(1), type, operands };
  });

  private readonly cond = this.RULE("cond", (): Expression => {
    const { file, startOffset: start } = this.CONSUME(t.Cond) as Token;
    const operands: Expression[] = [];
    this.CONSUME(t.LeftParen);
    this.MANY_SEP({
      SEP: t.Comma,
      DEF: () => {
        if (this.isAt(t.RightParen)) return;
        operands.push(this.SUBRULE(this.value));
        this.CONSUME(t.Colon);
        operands.push(this.SUBRULE1(this.value));
      },
    });
    this.CONSUME(t.RightParen);
    return { kind: "bang", file, start, end: this.end, name: "cond", type: undefined, operands };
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
            const end = this.CONSUME(t.Integer);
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
