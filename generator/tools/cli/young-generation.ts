/**
 * Keeps V8's young generation at half its default limit during a long run. Little outlives a function, so the other
 * half would be a fifth of the process's memory for no gain; unless functions are so large that they spill into the old
 * generation. The limit itself can be set only on Node's command line.
 */
const ENOUGH_BYTES = 16 << 20;
const SPILT_BYTES = 8 << 20;
const CHECK_EVERY_LENGTH = 1 << 17;
const DEFAULT_FACTOR = 2;

let factor = DEFAULT_FACTOR;
let unchecked = 0;
let leastOld = Infinity;
let spills = false;

function growBy(wanted: number): void {
  if (wanted === factor) return;
  factor = wanted;
  process.getBuiltinModule("node:v8").setFlagsFromString(`--semi-space-growth-factor=${factor}`);
}

/** Told of each piece of output. V8 may shrink the space while the process waits, and it must then grow again. */
export function limitYoungGeneration(length: number): void {
  unchecked += length;
  if (unchecked < CHECK_EVERY_LENGTH || spills) return;
  unchecked = 0;
  const spaces = process.getBuiltinModule("node:v8").getHeapSpaceStatistics();
  const sizeOf = (name: string): number => spaces.find((space) => space.space_name === name)?.space_size ?? 0;
  const isEnough = sizeOf("new_space") >= ENOUGH_BYTES;
  if (isEnough) leastOld = Math.min(leastOld, sizeOf("old_space"));
  spills = sizeOf("old_space") > leastOld + SPILT_BYTES;
  growBy(isEnough && !spills ? 1 : DEFAULT_FACTOR);
}

/** V8 refuses compiled code that was cached under other flags. */
export function releaseYoungGeneration(): void {
  growBy(DEFAULT_FACTOR);
}
