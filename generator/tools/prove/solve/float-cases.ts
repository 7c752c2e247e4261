/** Inputs on which float arithmetic goes wrong if it goes wrong at all: ties, second roundings, denormals and overflows. */
import { fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";

const PRECISIONS = [11, 24, 53, 64];

type Below = (limit: number) => number;

/** `width` digits that lie on a tie for some narrower format, or just beside it. */
function nearTie(width: number, below: Below, random: (width: number) => bigint): bigint {
  const fitting = PRECISIONS.filter((precision) => precision < width);
  const cut = width - (fitting[below(fitting.length || 1)] ?? width - 1);
  const kept = [0n, 1n, -1n, random(width)][below(4)];
  const rest = [0n, 1n, -1n, 1n << BigInt(below(cut))][below(4)];
  return BigInt.asUintN(width, (kept << BigInt(cut)) + (1n << BigInt(cut - 1)) + rest) | (1n << BigInt(width - 1));
}

/** The bits of an integer that is hard to convert, or of a float. `earlier` are the other inputs. */
export function hardCase(
  width: number,
  earlier: readonly bigint[],
  below: Below,
  random: (width: number) => bigint,
): bigint {
  const fraction = fractionBitsOf(width);
  if (fraction === 0 || width === 80 || below(4) === 0) {
    const integer = nearTie(width - below(Math.min(12, width - 2)), below, random);
    return below(4) === 0 ? -integer : integer;
  }
  const top = 2 ** (width - fraction - 1) - 1;
  const other = Number((earlier[below(earlier.length || 1)] ?? 0n) >> BigInt(fraction)) & top;
  const bias = top >> 1;
  // Powers of two at which a narrower float or an integer ends.
  const edge = [-149, -126, -24, -14, 7, 15, 31, 63, 127][below(9)];
  const exponents = [
    0,
    top,
    bias,
    bias + below(fraction + 2),
    bias + edge,
    other,
    other - fraction,
    bias >> 1,
    below(top),
  ];
  const exponent = Math.max(0, Math.min(top, exponents[below(exponents.length)] + below(3) - 1));
  const digits = [0n, 1n, -1n, 1n << BigInt(below(fraction)), nearTie(fraction + 1, below, random), random(fraction)][
    below(6)
  ];
  return (
    (BigInt(below(2)) << BigInt(width - 1)) | (BigInt(exponent) << BigInt(fraction)) | BigInt.asUintN(fraction, digits)
  );
}
