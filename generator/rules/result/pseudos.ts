/** The opcodes of results that move registers and their parts about, and have no class of their own. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../../dsl/index.js";
import { typeExpr, type Arg } from "../../../runtime/engine/index.js";
import type { Description, RegisterClass } from "../../model/index.js";
import { operatorOf, type Item } from "../expr/import-expr.js";
import type { ResultImporter } from "./importer.js";
import type { Call } from "./instructions.js";
import { faultCode } from "./physical-registers.js";
import type { ResultScope } from "./scope.js";
import { builtFrom, type Built, type Want } from "./steps.js";

const FORMS = new Map([
  ["COPY", "value"],
  ["IMPLICIT_DEF", ""],
  ["COPY_TO_REGCLASS", "value, class"],
  ["EXTRACT_SUBREG", "whole, index"],
  ["INSERT_SUBREG", "whole, part, index"],
  ["SUBREG_TO_REG", "0, part, index"],
  ["REG_SEQUENCE", "class, part, index, part, index, ..."],
]);

export function isPseudo(opcode: string): boolean {
  return FORMS.has(opcode);
}

export function buildPseudo(
  importer: ResultImporter,
  { signature, args, span }: Call,
  want: Want,
  scope: ResultScope,
): Built {
  const { opcode } = signature;
  const { steps, description } = importer;
  const form = FORMS.get(opcode) ?? "";
  const malformed = (): Error => errorAt("operand-count", `this is written (${opcode} ${form})`, span);
  const fits =
    opcode === "REG_SEQUENCE"
      ? args.length >= 3 && args.length % 2 === 1
      : args.length === form.split(",").filter(Boolean).length;
  if (!fits) throw malformed();

  const recordAt = (position: number): TdRecord => {
    const item = scope.resolve(args[position]);
    // As in (i32 sub_lo).
    const value = item.value?.kind === "dag" && item.value.args.length === 1 ? item.value.args[0] : item.value;
    if (value?.kind !== "def") throw malformed();
    return value.record;
  };
  const classAt = (position: number): RegisterClass => {
    const regClass = description.registers.classOf(recordAt(position));
    if (!regClass) throw malformed();
    return regClass;
  };
  const indexAt = (position: number, whole: RegisterClass | undefined): TdRecord => {
    const { value } = scope.resolve(args[position]);
    if (value?.kind === "dag" && operatorOf(value).isA("SDNodeXForm"))
      throw errorAt("unsupported-pattern", "a sub-register index cannot be computed", span);
    const index = recordAt(position);
    if (!index.isA("SubRegIndex")) throw malformed();
    if (whole && !description.registers.subclassWith(whole, index)) {
      const lacking = whole.members.filter((member) => member.parts.every(([own]) => own !== index));
      const culprit = lacking.length < whole.members.length ? `, as its member $${lacking[0].name} has none` : "";
      throw errorAt(
        faultCode(description, "bad-sub-register"),
        `the class '${whole.record.name}' has no sub-register '${index.name}'${culprit}`,
        span,
      );
    }
    return index;
  };
  const operand = (position: number, wanted: Omit<Want, "role"> = {}): readonly Arg[] =>
    importer.build(args[position], { role: "register", user: opcode, ...wanted }, scope).args;
  const partAndIndex = (position: number, whole: RegisterClass | undefined): Arg[] => {
    const index = indexAt(position + 1, whole);
    const bank = (whole && description.registers.ownBankOf(whole)) ?? want.bank;
    return [
      ...operand(position, { ...wantOfPart(description, index, whole), bank }),
      { kind: "text", value: `%subreg.${index.name.toLowerCase()}` },
    ];
  };
  const finish = (built: string, wanted: Want, uses: readonly Arg[]): Built => {
    if (!wanted.into && !wanted.regClass && !wanted.type) {
      throw errorAt("ambiguous-type", `nothing gives a class to the result of ${opcode}; cast it to a type`, span);
    }
    return builtFrom([steps.value(built, wanted, uses)], [wanted.type]);
  };
  const inClass = (regClass: RegisterClass): Want => ({ role: "register", type: want.type, regClass });

  switch (opcode) {
    case "IMPLICIT_DEF":
      return finish(opcode, want, []);
    case "COPY": {
      const source = args[0].value;
      if (source?.kind === "def" && source.record.isA("Register"))
        return builtFrom([steps.readPhysical(source.record, want)], [want.type]);
      return finish(
        opcode,
        { ...want, type: want.type ?? importer.hint(args[0], scope) },
        operand(0, { type: want.type }),
      );
    }
    case "COPY_TO_REGCLASS": {
      const regClass = classAt(1);
      const isMatched = args[0].value?.kind !== "dag" && args[0].name !== undefined;
      return finish("COPY", inClass(regClass), operand(0, isMatched ? {} : { regClass }));
    }
    case "EXTRACT_SUBREG": {
      const wholeClass = classOfItem(importer, args[0], scope);
      const index = indexAt(1, wholeClass);
      const part = wantOfPart(description, index, wholeClass);
      const [whole] = operand(0);
      if (whole.kind !== "operand")
        throw errorAt("unsupported-pattern", "EXTRACT_SUBREG needs a virtual register", span);
      return finish("COPY", { ...want, type: want.type ?? part.type, regClass: want.regClass ?? part.regClass }, [
        { kind: "part", operand: whole, subRegister: index.name.toLowerCase() },
      ]);
    }
    case "REG_SEQUENCE": {
      const regClass = classAt(0);
      const uses = args.flatMap((_, position) => (position % 2 === 1 ? partAndIndex(position, regClass) : []));
      return finish(opcode, inClass(regClass), uses);
    }
    default: {
      const type = want.type ?? (opcode === "INSERT_SUBREG" ? importer.hint(args[0], scope) : undefined);
      const { regClass, bank } = want;
      const first =
        opcode === "INSERT_SUBREG"
          ? operand(0, { type, regClass, bank })
          : importer.build(args[0], { role: "other" }, scope).args;
      return finish(opcode, { ...want, type }, [...first, ...partAndIndex(1, regClass)]);
    }
  }
}

/** A part's type or, if its index has no one size, the class of that part of the whole's first register. */
function wantOfPart({ registers }: Description, index: TdRecord, whole: RegisterClass | undefined): Partial<Want> {
  if (index.int("Size") > 0) return { type: typeExpr(`s${index.int("Size")}`) };
  const part = whole?.members[0]?.parts.find(([own]) => own === index)?.[1];
  return { regClass: part && registers.classOfRegister(part) };
}

/** The class that the source gives a name, or that an instruction gives its result. */
function classOfItem(
  { description }: ResultImporter,
  { value, name }: Item,
  scope: ResultScope,
): RegisterClass | undefined {
  if (value?.kind === "dag") {
    const { operator } = value;
    return operator.kind === "def" && operator.record.isA("Instruction")
      ? description.signature(operator.record).defs[0]?.regClass
      : undefined;
  }
  const entry = name === undefined ? undefined : scope.find(name);
  const casts = entry && entry.kind !== "pending" ? (entry.node?.tree.casts ?? []) : [];
  return casts.map((cast) => description.registers.classOf(cast)).find(Boolean);
}
