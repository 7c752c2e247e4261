/** What a replacement has to keep of the source's accesses and fences. */
import {
  ACQUIRES,
  ATOMIC,
  guarantees,
  guaranteesOf,
  IN_TOTAL_ORDER,
  includes,
  RELEASES,
} from "../semantics/orderings.js";
import { bytesOf, covers, type Access, type Fence, type Obligation, type World } from "../semantics/world.js";
import { and, eq, extract, fill, not, or } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { constant, FALSE, TRUE, variablesOf, type Term } from "../terms/term.js";

/** Scopes that every target numbers alike. */
const [ONE_THREAD, SYSTEM] = [0, 1];

/** `slots` are the stack slots that the replacement has added, which it may use as it likes. */
export function memoryDemands(before: World, after: World, slots: readonly string[]): Obligation[] {
  const shared = after.accesses.filter(({ address }) => !variablesOf(address).some(({ name }) => slots.includes(name)));
  return [
    ...shared.flatMap((access) => reachDemands(access, before)),
    ...byteDemands(before, after, shared),
    ...before.accesses.flatMap((access) => orderDemands(access, before, after, shared)),
    ...before.fences.map((fence) => fenceDemand(fence, after)),
  ];
}

/** A load may read on to the end of its alignment; a store writes the very bytes that the source does. */
function byteDemands(before: World, after: World, shared: readonly Access[]): Obligation[] {
  const within = (access: Access, others: readonly Access[], fault: string): Obligation => {
    const reach = ({ bytes, align }: Access): number => (access.written ? bytes : Math.ceil(bytes / align) * align);
    const isCovered = (byte: Term): Term => or(...others.map((other) => covers(other, reach(other), byte)));
    return { unless: not(access.guard), holds: and(...bytesOf(access).map(isCovered)), fault };
  };
  const [stores, newStores] = [before, after].map(({ accesses }) => accesses.filter(({ written }) => written));
  const stored = stores.flatMap(bytesOf).flatMap((address, i) => {
    const [wanted, got] = [before.byteAt(address), after.byteAt(address)];
    const values = [wanted.lanes[0], got.lanes[0]] as const;
    return [
      {
        unless: wanted.poison[0],
        holds: and(not(got.poison[0]), eq(...values)),
        fault: `stored byte ${i} differs`,
        values,
      },
    ];
  });
  return [
    ...shared.map((access) =>
      access.written
        ? within(access, stores, "the replacement writes memory that the source does not")
        : within(access, before.accesses, "the replacement reads memory that the source does not"),
    ),
    ...stores.map((access) => within(access, newStores, "the replacement does not write all that the source does")),
    ...stored,
  ];
}

function reachDemands({ guard, address, manner: { spaces, neededAlign } }: Access, before: World): Obligation[] {
  const isAligned = (at: Term, align: number): Term => (align > 1 ? isZero(extract(at, 0, Math.log2(align))) : TRUE);
  const wanted = before.accesses.flatMap(({ manner }) => manner.spaces ?? []);
  const reaches = !spaces || wanted.length === 0 || wanted.some((space) => spaces.includes(space));
  // An atomic access that is not aligned to its size never reaches a selector: it becomes a library call.
  const isNatural = (access: Access): Term =>
    or(not(extract(ownGuarantees(access), 0, 1)), isAligned(access.address, 2 ** Math.floor(Math.log2(access.bytes))));
  const isPromised = and(...before.accesses.flatMap((it) => [isAligned(it.address, it.align), isNatural(it)]));
  return [
    { unless: not(guard), holds: reaches ? TRUE : FALSE, fault: `it does not reach address space ${wanted[0]}` },
    {
      unless: not(and(guard, isPromised)),
      holds: isAligned(address, neededAlign),
      fault: `it faults unless the address is a multiple of ${neededAlign}, which no condition such as isAlignedAccess makes sure of`,
    },
  ];
}

function ownGuarantees({ written, isUpdate, manner }: Access): Term {
  return guaranteesOf(manner.orderings[isUpdate ? 2 : written ? 1 : 0]);
}

/** With those of the fences round it: one before it releases, and one after it acquires. */
function allGuarantees(access: Access, { accesses, fences }: World): Term {
  const position = accesses.indexOf(access);
  const of = (side: readonly Fence[], bits: number): Term[] =>
    side.map((it) => and(it.guarantees, guarantees(bits), fill(and(it.guard, eq(it.scope, constant(8, SYSTEM))), 4)));
  const [earlier, later] = [
    fences.filter((it) => it.position <= position),
    fences.filter((it) => it.position > position),
  ];
  return or(
    ownGuarantees(access),
    ...of(earlier, RELEASES | IN_TOTAL_ORDER),
    ...of(later, ACQUIRES | (access.written ? IN_TOTAL_ORDER : 0)),
  );
}

/** A volatile or atomic access stays one access, of the same bytes and at least as strongly ordered. */
function orderDemands(access: Access, before: World, after: World, shared: readonly Access[]): Obligation[] {
  const wanted = and(
    ownGuarantees(access),
    guarantees(ATOMIC | IN_TOTAL_ORDER | (access.written ? RELEASES : ACQUIRES)),
  );
  const [isAtomic, { isVolatile }] = [extract(wanted, 0, 1), access.manner];
  if (isAtomic === FALSE && isVolatile === FALSE) return [];
  const isAlike = (other: Access): boolean => !other.written === !access.written;
  const peers = shared.filter(isAlike);
  const touches = (other: Access): Term => or(...bytesOf(access).map((byte) => covers(other, other.bytes, byte)));
  // The source's other accesses may touch the same bytes, and then so may what stands for them.
  const mayRepeat = peers.length > before.accesses.filter(isAlike).length;
  const isOnly = (other: Access): Term =>
    other.bytes !== access.bytes || other.address.width !== access.address.width
      ? FALSE
      : and(
          other.guard,
          eq(other.address, access.address),
          ...peers.map((it) => (mayRepeat && it !== other ? not(touches(it)) : TRUE)),
        );
  const whole = peers.filter((other) => other.isUpdate || !access.isUpdate);
  const kept = (bits: Term): Term =>
    or(...whole.map((other) => and(isOnly(other), includes(allGuarantees(other, after), bits))));
  const unless = (matters: Term): Term => not(and(access.guard, matters));
  return [
    { unless: unless(isAtomic), holds: kept(guarantees(ATOMIC)), fault: "the access is no longer atomic" },
    { unless: unless(isAtomic), holds: kept(wanted), fault: "the access is less strongly ordered" },
    {
      unless: unless(isVolatile),
      holds: or(...peers.map(isOnly)),
      fault: "a volatile access is not made exactly once",
    },
  ];
}

function fenceDemand(wanted: Fence, { fences }: World): Obligation {
  const isWideEnough = ({ scope }: Fence): Term =>
    or(eq(scope, wanted.scope), eq(scope, constant(8, SYSTEM)), eq(wanted.scope, constant(8, ONE_THREAD)));
  const holds = or(
    ...fences.map((fence) => and(fence.guard, isWideEnough(fence), includes(fence.guarantees, wanted.guarantees))),
  );
  return { unless: not(wanted.guard), holds, fault: "no fence has as strong an ordering and as wide a scope" };
}
