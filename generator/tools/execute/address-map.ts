/** How a run divides the addresses between globals, code, constants, the heap, frame objects and the stack. */
import type { Block, Subtarget } from "../../../runtime/mir/index.js";
import { unspecified } from "../prove/semantics/obstacles.js";

export interface Extent {
  readonly address: number;
  readonly size: number;
}

type Area = readonly [start: number, end: number];

interface Plan {
  /** Objects lie at least so far apart. */
  readonly page: number;
  readonly globals: Area;
  readonly globalRoom: number;
  readonly blocks: Area;
  readonly blockRoom: number;
  readonly constants: Area;
  readonly heap: Area;
  readonly frame: Area;
  /** For the frame objects that a pass adds. */
  readonly privates: Area;
  /** The stack pointer stands in its middle. */
  readonly stack: Area;
}

/** All are below 2 GB, where every code model reaches them. Bit 11 is set, so that the parts of an address carry. */
const WIDE: Plan = {
  ...{ page: 0x1000, globalRoom: 0x1_0000, blockRoom: 16 },
  globals: [0x1100_0800, 0x2100_0000],
  blocks: [0x2100_0000, 0x3000_0000],
  constants: [0x3100_0800, 0x3900_0000],
  heap: [0x4100_0000, 0x4500_0000],
  frame: [0x6100_0800, 0x7000_0000],
  privates: [0x7100_0800, 0x7cf0_0000],
  stack: [0x7cf0_0000, 0x7d10_0000],
};

const NARROW: Plan = {
  ...{ page: 0x40, globalRoom: 0x100, blockRoom: 2 },
  globals: [0x1020, 0x3000],
  blocks: [0x3000, 0x3700],
  constants: [0x3820, 0x4000],
  heap: [0x4400, 0x5400],
  frame: [0x5820, 0x6f00],
  privates: [0x7020, 0x7c00],
  stack: [0x7c00, 0x8000],
};

export interface AddressMap extends Plan {
  readonly pointerBits: number;
  isReadOnly(address: number): boolean;
  /** In a frame object or among the arguments on the stack. */
  isLocal(address: number): boolean;
  isOnStack(address: number): boolean;
  /** In a frame object that a pass has added, which nothing outside the function can see. */
  isPrivate(address: number): boolean;
  stackPointer(): number;
  addressOfBlock(block: Block): number;
  /** The object that an address lies in or near. */
  objectAt<Kind extends Extent>(objects: Iterable<Kind>, address: number): Kind | undefined;
}

function noRoom(pointerBits: number): never {
  return unspecified(`there is no room for its objects among addresses of ${pointerBits} bits`);
}

function makeMap(subtarget: Subtarget): AddressMap {
  const { bits: pointerBits } = subtarget.pointerType();
  const plan = pointerBits < 32 ? NARROW : WIDE;
  const { page, constants, frame, privates, stack, blocks } = plan;
  const within =
    (start: number, end: number) =>
    (address: number): boolean =>
      address >= start && address < end;
  const isNear = (address: number, object: Extent): boolean =>
    address >= object.address - page / 4 && address < object.address + object.size + page / 4;
  return {
    ...plan,
    pointerBits,
    isReadOnly: within(constants[0] - page, constants[1]),
    isLocal: within(frame[0] - page, stack[1]),
    isOnStack: within(...stack),
    isPrivate: within(privates[0] - page, privates[1]),
    stackPointer: () => (stack[1] <= 2 ** pointerBits ? (stack[0] + stack[1]) / 2 : noRoom(pointerBits)),
    addressOfBlock({ number }) {
      const address = blocks[0] + plan.blockRoom * number;
      return address < blocks[1] ? address : noRoom(pointerBits);
    },
    objectAt(objects, address) {
      for (const object of objects) if (isNear(address, object)) return object;
      return undefined;
    },
  };
}

export function addressMapOf(subtarget: Subtarget): AddressMap {
  return subtarget.state(makeMap);
}

export class Allocator {
  private next: number;

  constructor(
    private readonly map: AddressMap,
    private readonly area: Area,
  ) {
    this.next = area[0];
  }

  take(size: number, align = 1): Extent {
    const { page, pointerBits } = this.map;
    const address = Math.ceil(this.next / align) * align;
    if (address + size > Math.min(this.area[1], 2 ** pointerBits)) noRoom(pointerBits);
    this.next += (Math.ceil((size + align) / page) + 1) * page;
    return { address, size };
  }
}
