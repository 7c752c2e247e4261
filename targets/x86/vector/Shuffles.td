// The patterns for shuffles.

// Of the patterns whose masks fit, the one of the highest `rank` is taken.
class Shuffle<list<ValueType> types, int rank, list<Predicate> when, dag fits, dag result>
    : PatIf<when # [Where<fits>], (AnyTypeOf<types> (G_SHUFFLE_VECTOR (AnyTypeOf<types> $a), $b, $mask)), result> {
  let AddedComplexity = rank;
}

defvar Dwords128 = [v4i32, v2i64];
defvar Dwords256 = [v8i32, v4i64];
defvar SmallLanes = [v16i8, v8i16];

def dwordControl : Formula<(ops), BitField<!foreach(i, !range(4), (and (pickAt i, 32), 3)), 2>.Value>;
class ByteControl<int first> : Assembled<v16i8, !foreach(i, !range(16),
  (ifElse (inRange (pickAt i, 8), first, !add(first, 15)), (and (pickAt i, 8), 15), -128))>;

multiclass Shuffles128<Encoding e> {
  defvar when = e.Floats;
  defvar Permute = Encoded<"PSHUFD", e, "ri">.I;
  defvar Pairs = Encoded<"SHUFPS", e, "rri">.I;
  defvar Blend = Encoded<"BLENDPS", e, "rri">.I;
  defvar LookUp = Encoded<"PSHUFB", e>.I;

  def : Shuffle<Dwords128, 3, when, PicksFrom<32, [0, 1, 2, 3], 0, 3>.Test, (Permute $a, (dwordControl))>;
  def : Shuffle<Dwords128, 3, when, PicksFrom<32, [0, 1, 2, 3], 4, 7>.Test, (Permute $b, (dwordControl))>;
  def : Shuffle<Dwords128, 2, when, (all_of PicksFrom<32, [0, 1], 0, 3>.Test, PicksFrom<32, [2, 3], 4, 7>.Test),
                (Pairs $a, $b, (dwordControl))>;
  def : Shuffle<Dwords128, 2, when, (all_of PicksFrom<32, [0, 1], 4, 7>.Test, PicksFrom<32, [2, 3], 0, 3>.Test),
                (Pairs $b, $a, (dwordControl))>;
  def : Shuffle<[v4i32], 2, when # [HasSSE41], StaysInPlace<4>.Test, (Blend $a, $b, FromSecond<4>.Value)>;
  def : Shuffle<[v4i32], 1, when # [HasSSE41], (all_of),
                (Blend (Permute $a, (dwordControl)), (Permute $b, (dwordControl)), FromSecond<4>.Value)>;

  foreach half = [0, 1] in {
    defvar H = !if(half, "H", "L");
    def : Shuffle<[v4i32], 2, when, Interleaves<32, half>.Test, (Encoded<"UNPCK" # H # "PS", e>.I $a, $b)>;
    def : Shuffle<[v8i16], 3, when, Interleaves<16, half>.Test, (Encoded<"PUNPCK" # H # "WD", e>.I $a, $b)>;
    def : Shuffle<[v16i8], 3, when, Interleaves<8, half>.Test, (Encoded<"PUNPCK" # H # "BW", e>.I $a, $b)>;
  }

  // Packing saturates, so each pair of lanes is first made the extension of its lower one.
  defvar Up = Encoded<"PSLLD", e, "ri">.I;
  defvar Down = Encoded<"PSRAD", e, "ri">.I;
  defvar And = Encoded<"ANDPS", e>.I;
  def : Shuffle<[v8i16], 1, when, TakesEvenLanes<16>.Test,
                (Encoded<"PACKSSDW", e>.I (Down (Up $a, 16), 16), (Down (Up $b, 16), 16))>;
  def : Shuffle<[v16i8], 1, when, TakesEvenLanes<8>.Test,
                (sequence (v8i16:$low Assembled<v8i16, !listsplat((i16 255), 8)>.Value),
                          (Encoded<"PACKUSWB", e>.I (And $a, $low), (And $b, $low)))>;

  def : Shuffle<SmallLanes, 3, when, (movesBytesDown), (Encoded<"PSRLDQ", e, "ri">.I $a, (pickAt 0, 8))>;
  def : Shuffle<SmallLanes, 2, when # [HasSSSE3], PicksFrom<8, !range(16), 0, 15>.Test, (LookUp $a, ByteControl<0>.Value)>;
  def : Shuffle<SmallLanes, 0, when # [HasSSSE3], (all_of),
                (Encoded<"ORPS", e>.I (LookUp $a, ByteControl<0>.Value), (LookUp $b, ByteControl<16>.Value))>;
}

foreach e = NarrowEncodings in defm : Shuffles128<e>;

def : Shuffle<[v4i32], 0, [HasSSE2, NoSSE41], (all_of),
  (sequence (v4i32:$isSecond Assembled<v4i32, !foreach(i, !range(4), (ifElse (isGe (pickAt i, 32), 4), -1, 0))>.Value),
            (ORPSrr (ANDPSrr (PSHUFDri $b, (dwordControl)), $isSecond), (ANDNPSrr $isSecond, (PSHUFDri $a, (dwordControl)))))>;

// 256 bits. Without AVX2 a lane crosses to the other half only by way of a copy with the halves exchanged.

defvar Indices = Assembled<v8i32, !foreach(i, !range(8), (and (pickAt i, 32), 7))>.Value;
def crossingLanes : Formula<(ops), BitField<!foreach(i, !range(8), (ifElse CrossesHalves<i>.Test, 1, 0)), 1>.Value>;

def withinHalves : OutPatFrag<(ops node:$x, node:$indices), (VPERMILPSYrr $x, $indices)>;
def acrossHalves : OutPatFrag<(ops node:$x, node:$indices), (VPERMPSYrr $indices, $x)>;
def byExchange : OutPatFrag<(ops node:$x, node:$indices),
  (VBLENDPSYrri (VPERMILPSYrr $x, $indices), (VPERMILPSYrr (VPERM2F128rri $x, $x, 1), $indices), (crossingLanes))>;

multiclass Permutes256<int rank, list<Predicate> when, dag fits, OutPatFrag permute> {
  def : Shuffle<Dwords256, !add(rank, 1), when, (all_of fits, (readsOneSource)), (permute $a, Indices)>;
  def : Shuffle<Dwords256, rank, when, fits,
                (sequence (v8i32:$indices Indices), (VBLENDPSYrri (permute $a, $indices), (permute $b, $indices), FromSecond<8>.Value))>;
}

def : Shuffle<Dwords256, 7, [], (blendsInPlace), (VBLENDPSYrri $a, $b, FromSecond<8>.Value)>;
def : Shuffle<Dwords256, 6, [], (movesHalves), (VPERM2F128rri $a, $b, (or (sourceHalf 0), (shl (sourceHalf 1), 4)))>;
foreach half = [0, 1] in
  def : Shuffle<Dwords256, 6, [], InterleavesHalves<half>.Test, (Encoded<!if(half, "UNPCKHPS", "UNPCKLPS"), VEX256>.I $a, $b)>;
defm : Permutes256<4, [], (staysInHalves), withinHalves>;
defm : Permutes256<2, [HasAVX2], (all_of), acrossHalves>;
defm : Permutes256<0, [NoAVX2], (all_of), byExchange>;
