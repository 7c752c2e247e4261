/** Random TableGen programs that are well typed and use most of the language. Some fail when they are evaluated. */
import { Random } from "../support/random.js";

const TYPES = ["int", "bit", "bits<4>", "string", "list<int>", "list<Base>", "Base", "dag"];

/** `‹T›` is an operand of type T; `‹T x:U›` is one in which `x` is a variable of type U. */
const FORMS: Record<string, string[]> = {
  int: [
    ...["add", "sub", "mul", "and", "or", "xor"].map((name) => `!${name}(‹int›, ‹int›)`),
    ...["shl", "sra", "srl"].map((name) => `!${name}(‹int›, !and(‹int›, 63))`),
    ...["string", "list<int>", "dag"].map((type) => `!size(‹${type}›)`),
    "!add(‹bits<4>›, ‹bit›, ‹int›)",
    "!div(‹int›, !or(‹int›, 1))",
    "!logtwo(!add(!and(‹int›, 255), 1))",
    "!find(‹string›, ‹string›)",
    "!cast<Base>(‹Base›).v",
    "Leaf<‹int›>.v",
    "Sum<‹list<int>›>.v",
    "!head(!listconcat(‹list<int>›, [7]))",
    "!getdagarg<int>(!con((op 3), ‹dag›), 0)",
    "!isa<Leaf>(‹Base›)",
    "!exists<Base>(‹string›)",
    "!foldl(!add(‹int›, 0), ‹list<int>›, $1, $2, !add(0, ‹int $1:int $2:int›))",
  ],
  bit: [
    ...["eq", "ne", "lt", "ge"].map((name) => `!${name}(‹int›, ‹int›)`),
    "!le(‹string›, ‹string›)",
    "!eq(‹Base›, ‹Base›)",
    '!match(‹string›, "^[a-c]+")',
  ],
  "bits<4>": ["{‹bit›, 0b10, ‹bit›}", "!cast<bits<4>>(!and(‹int›, 15))", "!cast<bits<4>>(‹bits<4>›){0...3}"],
  string: [
    "!strconcat(‹string›, ‹string›)",
    '"p" # !add(‹int›, 0)',
    "!cast<string>(‹Base›)",
    '!interleave(‹list<int>›, ",")',
    '!subst("a", ‹string›, ‹string›)',
    '!substr(!strconcat("xy", ‹string›), 1, 3)',
    "!toupper(‹string›)",
    "!repr(‹list<int>›)",
  ],
  "list<int>": [
    "[‹int›, ‹int›]",
    "!listconcat(‹list<int>›, ‹list<int>›)",
    "!listremove(‹list<int>›, ‹list<int>›)",
    "!listsplat(!add(‹int›, 0), 2)",
    "!range(!and(‹int›, 3))",
    "!tail(!listconcat([1], ‹list<int>›))",
    "!listconcat(‹list<int>›, [1, 2])[1...0]",
    "!listflatten([‹list<int>›, ‹list<int>›])",
    "!foreach($1, ‹list<int>›, !add(‹int $1:int›, $1))",
    "!foreach($1, ‹list<Base>›, ‹int $1:Base›)",
    "!filter($1, ‹list<int>›, ‹bit $1:int›)",
  ],
  "list<Base>": [
    "[‹Base›, ‹Base›]",
    "!foreach($1, ‹list<int>›, Leaf<‹int $1:int›>)",
    "!listconcat(‹list<Base>›, ‹list<Base>›)",
    "!filter($1, ‹list<Base>›, ‹bit $1:Base›)",
  ],
  Base: ["Leaf<‹int›>", "Leaf<n = ‹int›>", "Sum<‹list<int>›>", '!cast<Base>(!if(‹bit›, "one", "two"))'],
  dag: [
    "(op ‹int›:$x, ‹Base›, $y)",
    "(op ‹dag›, ‹bits<4>›, ‹list<int>›)",
    "!con(‹dag›, ‹dag›)",
    "!dag(op, ‹list<int>›, ?)",
    "!setdagarg((op 1, 2), 1, ‹string›)",
  ],
};

const CONSTANTS: Record<string, string[]> = {
  int: ["0", "1", "2", "-3", "64", "0x3FFFFFFF", "-1073741825", "0x7FFFFFFFFFFFFFFF"],
  bit: ["!eq(0, 0)", "!eq(0, 1)"],
  "bits<4>": ["0b0000", "0b1011"],
  string: ['""', '"a"', '"one"', '"éba"', "[{c}]"],
  "list<int>": ["[]<int>", "[1]", "[3, 1, 2]"],
  "list<Base>": ["[]<Base>", "[one, two]"],
  Base: ["one", "two"],
  dag: ["(op)", "(op 1:$a)"],
};

const PRELUDE = `class Base { int v = 0; }
class Leaf<int n> : Base { let v = !add(n, 1); }
class Sum<list<int> l> : Base { let v = !if(!empty(l), 0, !add(!head(l), Sum<!tail(l)>.v)); }
def one : Leaf<0>; def two : Base; def op;
`;

type Names = [name: string, type: string][];
interface Template {
  name: string;
  parameters: Names;
  required: number;
  fields: Names;
}

class Writer {
  private count = 0;
  private classes: Template[] = [];
  private multiclasses: Template[] = [];

  constructor(private readonly random: Random) {}

  program(): string {
    const steps = [this.class, this.class, this.class, this.multiclass, this.multiclass];
    const text = PRELUDE + steps.map((step) => `${step.call(this)}\n${this.statement([], "", 2)}\n`).join("");
    const uses = this.classes.map((each) => `defvar ${this.fresh("u")} = ${this.reference(each, [])};\n`);
    return text + uses.join("");
  }

  private fresh(prefix: string): string {
    return `${prefix}${this.count++}`;
  }

  private some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.random.below(most + 1) }, make);
  }

  private value(type: string, names: Names, depth = 2): string {
    const { random } = this;
    const visible = names.filter((each) => each[1] === type).map(([name]) => name);
    if (depth === 0 || random.chance(0.2))
      return random.pick(visible.length > 0 && random.chance(0.8) ? visible : CONSTANTS[type]);
    const choices = [`!if(‹bit›, ‹${type}›, ‹${type}›)`, `!cond(‹bit›: ‹${type}›, ‹int›: ‹${type}›, true: ‹${type}›)`];
    const form = random
      .pick(random.chance(0.2) ? choices : FORMS[type])
      .replaceAll("$1", this.fresh("x"))
      .replaceAll("$2", this.fresh("x"));
    return form.replace(/‹(.*?)›/g, (_, operand: string) => {
      const [wanted, ...bound] = operand.split(" ");
      return this.value(wanted, [...names, ...(bound.map((each) => each.split(":")) as Names)], depth - 1);
    });
  }

  private template(prefix: string): [Template, string] {
    const parameters: Names = [];
    const required = this.random.below(3);
    const written = this.some(3, () => {
      const [name, type] = [this.fresh("p"), this.random.pick(TYPES)];
      const fallback = parameters.length < required ? "" : ` = ${this.value(type, parameters, 1)}`;
      parameters.push([name, type]);
      return `${type} ${name}${fallback}`;
    });
    const name = this.fresh(prefix);
    return [{ name, parameters, required, fields: [] }, written.length > 0 ? `${name}<${written.join(", ")}>` : name];
  }

  private reference({ name, parameters, required }: Template, names: Names): string {
    const args = parameters.flatMap(([parameter, type], index) => {
      if (index >= required && this.random.chance(0.5)) return [];
      return (index < required ? "" : `${parameter} = `) + this.value(type, names, 1);
    });
    return `${name}<${args.join(", ")}>`;
  }

  /** Parents and body; adds the fields to `fields`. A `let` reads only earlier fields, so there is no cycle. */
  private body(outer: Names, fields: Names, parent = this.random.pick(this.classes)): string {
    const heading = parent ? ` : ${this.reference(parent, outer)}` : "";
    fields.push(...(parent?.fields ?? []));
    const items = this.some(4, () => {
      const index = this.random.below(fields.length * 2 + 1);
      if (index < fields.length) {
        const [[name, type], names] = [fields[index], [...outer, ...fields.slice(0, index)]];
        return type === "bits<4>" && this.random.chance(0.5)
          ? `let ${name}{2} = ${this.value("bit", names)};`
          : `let ${name} = ${this.value(type, names)};`;
      }
      const [name, type] = [this.fresh("f"), this.random.pick(TYPES)];
      if (this.random.chance(0.1))
        return `bits<2> ${name}; bits<4> ${name}e = {${name}, ?, ${this.value("bit", outer)}};`;
      const text = `${type} ${name} = ${this.value(type, [...outer, ...fields], 3)};`;
      fields.push([name, type]);
      return text;
    });
    return `${heading} {\n  ${items.join("\n  ")}\n}`;
  }

  private class(): string {
    const [template, heading] = this.template("C");
    const text = `class ${heading}${this.body([...template.parameters, ["NAME", "string"]], template.fields)}`;
    this.classes.push(template);
    return text;
  }

  private multiclass(): string {
    const [template, heading] = this.template("M");
    const statement = () => this.statement(template.parameters, "", 2);
    const text = `multiclass ${heading} {\n${statement()}\n${statement()}\n}`;
    this.multiclasses.push(template);
    return text;
  }

  /** `suffix` pastes the enclosing iterators, which keeps names apart. */
  private statement(names: Names, suffix: string, depth: number): string {
    const { random } = this;
    const inner = (more: Names = [], pasted = "") =>
      `{\n${this.statement([...names, ...more], suffix + pasted, depth - 1)}\n}`;
    const variable = this.fresh("v");
    switch (depth > 0 ? random.below(6) : 4 + random.below(2)) {
      case 0:
        return `foreach ${variable} = !range(!and(${this.value("int", names)}, 3)) in ${inner([[variable, "int"]], `#_#${variable}`)}`;
      case 1:
        return `if ${this.value("bit", names)} then ${inner()} else ${inner()}`;
      case 2: {
        const type = random.pick(TYPES);
        return `defvar ${variable} = ${this.value(type, names)};\nif true then ${inner([[variable, type]])}`;
      }
      case 3: {
        const parent = random.pick(this.classes);
        const [field, type] = random.pick(parent.fields) ?? [];
        return `${field ? `let ${field} = ${this.value(type, names)} in ` : ""}def ${this.fresh("d")}${suffix}${this.body(names, [], parent)}`;
      }
      case 4:
        if (this.multiclasses.length > 0)
          return `defm ${this.fresh("m")}${suffix} : ${this.reference(random.pick(this.multiclasses), names)};`;
    }
    return `def ${random.chance(0.3) ? "" : this.fresh("d") + suffix}${this.body(names, [])}`;
  }
}

export function randomProgram(seed: number): string {
  return new Writer(new Random(seed)).program();
}
