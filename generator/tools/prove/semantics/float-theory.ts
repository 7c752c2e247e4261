/** Float operations in SMT-LIB's theory of floats. Each gives the constraint that ties a result's bits to its operands'. */
import type { Definition } from "../terms/term.js";
import { encode, layoutOf, NAN, type Rounding } from "./float-encoding.js";

const MODES = { tonearest: "RNE", tonearestaway: "RNA", towardzero: "RTZ", upward: "RTP", downward: "RTN" };

function conversionTo(width: number, operator = "to_fp"): string {
  const { fraction } = layoutOf(width);
  return `(_ ${operator} ${width - fraction - 1} ${fraction + 1})`;
}

function giving(width: number, result: string, float: string): string {
  const nan = `(_ bv${encode(NAN, width)} ${width})`;
  return `(let ((x ${float})) (ite (fp.isNaN x) (= ${result} ${nan}) (= (${conversionTo(width)} ${result}) x)))`;
}

/** The theory has no format with a stored leading one. */
function ifStandard(widths: readonly number[], definition: Definition): Definition | undefined {
  return widths.includes(80) ? undefined : definition;
}

/** `operator` takes a rounding mode and floats of the `widths`; without one, this changes the format. */
export function arithmetic(
  operator: string | null,
  rounding: Rounding,
  width: number,
  widths: readonly number[],
): Definition | undefined {
  return ifStandard([width, ...widths], (result, args) => {
    const floats = args.map((arg, i) => `(${conversionTo(widths[i])} ${arg})`);
    return giving(width, result, `(${operator ?? conversionTo(width)} ${MODES[rounding]} ${floats.join(" ")})`);
  });
}

export function ofInteger(isSigned: boolean, rounding: Rounding, width: number): Definition | undefined {
  const conversion = conversionTo(width, isSigned ? "to_fp" : "to_fp_unsigned");
  return ifStandard([width], (result, [integer]) =>
    giving(width, result, `(${conversion} ${MODES[rounding]} ${integer})`),
  );
}

/** The saturating conversion of a float of `from` bits, or else whether it need not saturate. */
export function toInteger(
  isSigned: boolean,
  from: number,
  width: number,
  gives: "value" | "fits",
): Definition | undefined {
  const end = 1n << BigInt(isSigned ? width - 1 : width);
  const float = (value: bigint): string =>
    `(${conversionTo(from)} (_ bv${encode({ negative: value < 0n, top: value < 0n ? -value : value, bottom: 1n }, from)} ${from}))`;
  const bits = (value: bigint): string => `(_ bv${BigInt.asUintN(width, value)} ${width})`;
  const least = isSigned ? -end : 0n;
  const fits = `(ite (and (not (fp.isInfinite x)) (fp.geq x ${float(least)}) (fp.lt x ${float(end)})) #b1 #b0)`;
  const within = `((_ fp.to_${isSigned ? "s" : "u"}bv ${width}) RTZ x)`;
  const clamped = `(ite (fp.leq x ${float(least)}) ${bits(least)} (ite (fp.geq x ${float(end)}) ${bits(end - 1n)} ${within}))`;
  const value = gives === "fits" ? fits : `(ite (fp.isNaN x) ${bits(0n)} ${clamped})`;
  return ifStandard(
    [from],
    (result, [arg]) => `(let ((x (fp.roundToIntegral RTZ (${conversionTo(from)} ${arg})))) (= ${result} ${value}))`,
  );
}
