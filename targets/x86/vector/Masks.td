// Questions about a shuffle's mask. They serve its patterns, its legality and the cost of its mappings alike.

// Which `bits`-wide part of the two sources goes to part `i` of the result; negative if that part is undefined.
def pickAt : Formula<(ops node:$i, node:$bits),
  (add (mul (maskLaneOf (operandAt 3), (quotientOf (mul $i, $bits), (bitsOf (typeAt 0)))), (quotientOf (bitsOf (typeAt 0)), $bits)),
       (remainderOf $i, (quotientOf (bitsOf (typeAt 0)), $bits)))>;
def picksWithin : Formula<(ops node:$pick, node:$low, node:$high), (any_of (isLt $pick, 0), (inRange $pick, $low, $high))>;
def picksExactly : Formula<(ops node:$pick, node:$wanted), (picksWithin $pick, $wanted, $wanted)>;

class AllOf<list<dag> tests> { dag Test = !dag(all_of, tests, ?); }
class BitField<list<dag> fields, int width> {
  dag Value = !foldl((add 0, 0), !range(fields), sum, i, (or sum, (shl fields[i], !mul(i, width))));
}

class Picks<int size, list<int> wanted> : AllOf<!foreach(i, !range(wanted), (picksExactly (pickAt i, size), wanted[i]))>;
class PicksFrom<int size, list<int> parts, int low, int high>
    : AllOf<!foreach(i, parts, (picksWithin (pickAt i, size), low, high))>;

// For a register of `count` doublewords: each stays in its place, from either source, and which are the second's.
class StaysInPlace<int count> : AllOf<!foreach(i, !range(count), (any_of (isLt (pickAt i, 32), 0),
                                                                         (isEq (remainderOf (pickAt i, 32), count), i)))>;
class FromSecond<int count> : BitField<!foreach(i, !range(count), (ifElse (isGe (pickAt i, 32), count), 1, 0)), 1>;

// 128 bits

class Interleaves<int size, int half> : Picks<size, !foreach(i, !range(!div(128, size)),
  !add(!div(i, 2), !mul(half, !div(64, size)), !mul(!and(i, 1), !div(128, size))))>;
class TakesEvenLanes<int size> : Picks<size, !range(0, !div(256, size), 2)>;

def movesBytesDown : Formula<(ops), !con((all_of (isGe (pickAt 0, 8), 0)), PicksFrom<8, !range(16), 0, 15>.Test,
  AllOf<!foreach(i, !range(16), (picksExactly (pickAt i, 8), (add (pickAt 0, 8), i)))>.Test)>;

// What SSE2 can do with lanes narrower than 32 bits.
class HasSimpleMask<int size> {
  dag Test = (any_of Interleaves<size, 0>.Test, Interleaves<size, 1>.Test, TakesEvenLanes<size>.Test, (movesBytesDown));
}

// 256 bits. The sources have four halves between them.

def highestPick : Formula<(ops node:$half),
  (maxOf (maxOf (pickAt (mul $half, 4), 32), (pickAt (add (mul $half, 4), 1), 32)),
         (maxOf (pickAt (add (mul $half, 4), 2), 32), (pickAt (add (mul $half, 4), 3), 32)))>;
def sourceHalf : Formula<(ops node:$half), (quotientOf (maxOf (highestPick $half), 0), 4)>;
class CopiesHalf<int half>
    : AllOf<!foreach(i, !range(4), (picksExactly (pickAt !add(!mul(half, 4), i), 32), (add (mul (sourceHalf half), 4), i)))>;
class HalvesRead<int half> {
  dag Count = (popCountOf BitField<!foreach(i, !range(!mul(half, 4), !mul(!add(half, 1), 4)),
    (ifElse (isLt (pickAt i, 32), 0), 0, (shl 1, (quotientOf (pickAt i, 32), 4)))), 0>.Value);
}
class CrossesHalves<int i> { dag Test = (all_of (isGe (pickAt i, 32), 0), (isNe (and (pickAt i, 32), 4), !and(i, 4))); }

def movesHalves : Formula<(ops), (all_of CopiesHalf<0>.Test, CopiesHalf<1>.Test)>;
def blendsInPlace : Formula<(ops), StaysInPlace<8>.Test>;
def staysInHalves : Formula<(ops), AllOf<!foreach(i, !range(8), (not CrossesHalves<i>.Test))>.Test>;
class InterleavesHalves<int half> : Picks<32, !foreach(i, [0, 8, 1, 9, 4, 12, 5, 13], !add(i, !mul(half, 2)))>;
def interleavesHalves : Formula<(ops), (any_of InterleavesHalves<0>.Test, InterleavesHalves<1>.Test)>;
def readsOneSource : Formula<(ops), PicksFrom<32, !range(8), 0, 7>.Test>;

// How many instructions the patterns take for the whole, and about how many for two halves.
def wholeShuffleCost : Formula<(ops),
  (ifElse (any_of (movesHalves), (blendsInPlace), (interleavesHalves)), 1,
          (ifElse (any_of (staysInHalves), FeatureAVX2), (ifElse (readsOneSource), 1, 3), (ifElse (readsOneSource), 4, 9)))>;
class HalfShuffleCost<int half> { dag Cost = (ifElse CopiesHalf<half>.Test, 0, (sub (mul HalvesRead<half>.Count, 2), 1)); }
def splitShuffleCost : Formula<(ops), (add HalfShuffleCost<0>.Cost, HalfShuffleCost<1>.Cost)>;
