/** Works out the types of the generic instructions that a result builds, as expressions over the matched types. */
import { op, type Expr } from "../../../runtime/engine/index.js";
import { traitsOf } from "../../../runtime/mir/index.js";
import type { Signature } from "../../model/index.js";

/** By type index. */
export type TypeAssignment = (Expr | undefined)[];

const CHANGES_TYPE =
  /^G_(ANYEXT|[SZ]EXT|TRUNC.*|BITCAST|PTRTOINT|INTTOPTR|FPEXT|FPTRUNC|FPTO.*|[SU]ITOFP|.*LOAD|EXTRACT|.*_VECTORS?|MERGE_VALUES|[SU]CMP)$/;

/** Fills in what neither an operand nor the context gave, where the opcode has a usual choice. */
export function completeTypes({ opcode, intrinsic }: Signature, types: TypeAssignment): TypeAssignment {
  const [first, second] = types;
  if (intrinsic) return types;
  const { truthIndex } = traitsOf(opcode);
  if (truthIndex === 0) {
    types[0] ??= second && op("withBits", second, 1);
  } else if (truthIndex === 1) {
    types[1] ??= first && op("withBits", first, 1);
  } else if (opcode === "G_EXTRACT_VECTOR_ELT" || opcode.startsWith("G_VECREDUCE_")) {
    types[0] ??= second && op("elementOf", second);
    types[2] ??= opcode === "G_EXTRACT_VECTOR_ELT" ? ADDRESS_SIZED : types[0];
  } else if (opcode === "G_INSERT_VECTOR_ELT" || opcode === "G_BUILD_VECTOR") {
    types[1] ??= first && op("elementOf", first);
    types[2] ??= ADDRESS_SIZED;
  } else if (opcode === "G_UNMERGE_VALUES") {
    types[0] ??= second && halfOf(second);
  } else if (opcode === "G_MERGE_VALUES" || opcode === "G_CONCAT_VECTORS") {
    types[1] ??= first && halfOf(first);
  } else if (opcode === "G_PTR_ADD" || opcode === "G_PTRMASK") {
    types[1] ??= first && op("withBits", first, op("bitsOf", first));
  } else if (!CHANGES_TYPE.test(opcode) && opcode !== "G_STORE") {
    types[0] ??= /^G_CT/.test(opcode) ? second : undefined;
    types[1] ??= first;
  }
  return types;
}

const ADDRESS_SIZED: Expr = op("scalarOf", op("bitsOf", op("pointerIn", 0)));

function halfOf(type: Expr): Expr {
  const half = (count: Expr): Expr => op("quotientOf", count, 2);
  return op(
    "ifElse",
    op("isVectorType", type),
    op("vectorOf", half(op("lanesOf", type)), type),
    op("scalarOf", half(op("sizeOf", type))),
  );
}
