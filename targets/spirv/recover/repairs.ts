/** Puts right what llc translates wrongly. This runs before instructions lose their type operands. */
import { Op, PassError, scalar, type Instr, type VReg } from "tdsel/runtime";
import type { Recovery } from "./recovery.js";

const INTEGER_CONVERSION = /^Op(?:[SU]Convert|SatConvert[SU]To[SU])$/;
const OPENCL_CONVERSION = /convert_(u?)(?:char|short|int|long)\d*(_sat)?(?:_rt[eznp])?(?:Dv\d+_)?([achstijlm])\(/;
/** Those that have SPIR-V's own names are right as they are. */
const CONVERSION_CALL = new RegExp(
  `call .*@(?:_Z\\d+${OPENCL_CONVERSION.source}|\\w*__spirv_(?:[SU]|Sat)Convert)`,
  "g",
);
const SIGNED_PARAMETERS = "acsil";

export function repairBuiltIns(recovery: Recovery, instrs: readonly Instr[]): void {
  const { fn } = recovery;
  const conversions = instrs.filter(({ desc }) => INTEGER_CONVERSION.test(desc.name));
  const calls = [...fn.module.bodyText(fn.name).matchAll(CONVERSION_CALL)];
  if (calls.some(([, , , parameter]) => parameter) && calls.length !== conversions.length)
    throw new PassError(conversions[0] ?? instrs[0], "ir-mismatch", "the conversions in the embedded IR are not these");
  for (const [index, [, unsigned, saturating, parameter]] of calls.entries()) {
    if (parameter)
      convert(recovery, conversions[index], SIGNED_PARAMETERS.includes(parameter), !unsigned, Boolean(saturating));
  }
  for (const instr of instrs) {
    if (/^Op(?:Any|All)$/.test(instr.desc.name)) testSigns(recovery, instr);
    if (instr.desc.name === "OpGroupAsyncCopy") widenStride(recovery, instr);
  }
}

/** llc may give the low-level type s64 to a pointer that it passes to a function. */
export function repairPointerShapes({ fn, known }: Recovery): void {
  for (const [value, type] of known)
    if (type.kind === "pointer" && value.type.isScalar) value.type = fn.subtarget.pointerType(type.space);
}

/** llc goes by the sign of the result alone, so that `convert_long` of a negative `int` comes out positive. */
function convert(recovery: Recovery, instr: Instr, fromSigned: boolean, toSigned: boolean, saturates: boolean): void {
  const builder = recovery.builder.before(instr);
  let value = instr.reg(2);
  const [from, to] = [value.type.bits, instr.reg(0).type.bits];
  const limit = (opcode: Op, bound: bigint): VReg =>
    builder.op(opcode, value.type, value, builder.constant(value.type, bound));
  const [fromBits, toBits] = [from - Number(fromSigned), to - Number(toSigned)];
  if (saturates && fromSigned && (!toSigned || to < from))
    value = limit(Op.G_SMAX, toSigned ? -1n << BigInt(toBits) : 0n);
  if (saturates && toBits < fromBits) value = limit(fromSigned ? Op.G_SMIN : Op.G_UMIN, (1n << BigInt(toBits)) - 1n);
  const widening = fromSigned ? Op.G_SEXT : Op.G_ZEXT;
  recovery.replace(instr, to === from ? Op.COPY : to < from ? Op.G_TRUNC : widening, [value]);
}

/** llc gives OpenCL's `any` and `all` their integer argument, of which the signs count. */
function testSigns(recovery: Recovery, instr: Instr): void {
  const [builder, value] = [recovery.builder.before(instr), instr.reg(2)];
  const signs = value.type.bits === 1 ? value : builder.icmp("slt", value, builder.constant(value.type, 0));
  if (value.type.isVector) recovery.fn.setOperand(instr, 2, signs);
  else recovery.replace(instr, Op.COPY, [signs]);
}

/** The stride must be as wide as an address, also where llc supplies it. */
function widenStride({ fn, builder, source }: Recovery, instr: Instr): void {
  const [stride, type] = [instr.reg(6), scalar(source.layout.pointerBits())];
  if (stride.type.bits < type.bits) fn.setOperand(instr, 6, builder.before(instr).op(Op.G_ZEXT, type, stride));
}
