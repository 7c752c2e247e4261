/** The masks with which a shuffle is tried. */
import { mix } from "../terms/term.js";

type LaneChoice = (lane: number) => number;

const SEEDS = [1, 2, 3, 4];

/** With `areMany`, also those that machines have instructions for, and random ones. */
export function shuffles(lanes: number, sourceLanes: number, areMany: boolean): number[][] {
  const half = Math.max(1, sourceLanes >> 1);
  const interleaving =
    (span: number, from: number): LaneChoice =>
    (i) =>
      i - (i % span) + ((i % span) >> 1) + from + (i % 2) * sourceLanes;
  const few: LaneChoice[] = [
    (i) => i,
    (i) => sourceLanes + i,
    () => 0,
    (i) => 2 * sourceLanes * lanes - 1 - i,
    interleaving(lanes, 0),
    (i) => (i % 2 === 0 ? -1 : i - 1),
    (i) => sourceLanes * lanes - 1 - i,
  ];
  const random = (seed: number): LaneChoice[] => {
    const draw = (i: number, limit: number): number => (mix(mix(seed, limit), i) >>> 8) % limit;
    return [
      (i) => draw(i, 2 * sourceLanes),
      (i) => draw(i, sourceLanes) + (seed % 2) * sourceLanes,
      (i) => draw(i, sourceLanes) + ((Math.floor(i / half) + seed) % 2) * sourceLanes,
      (i) => draw(i, half) + i - (i % half) + (seed % 2) * draw(i, 2) * sourceLanes,
      (i) => draw(i, 2) * sourceLanes + i,
      (i) => draw(Math.floor(i / half), 4) * half + (i % half),
      (i) => (i + seed < sourceLanes ? i + seed : -1),
    ];
  };
  const more = [interleaving(lanes, half), interleaving(half, 0), interleaving(half, half >> 1), (i: number) => 2 * i];
  const picks = areMany ? [...few, ...more, ...SEEDS.flatMap(random)] : few;
  return picks.map((pick) => Array.from({ length: lanes }, (_, i) => pick(i) % (2 * sourceLanes)));
}
