// The instructions that move lanes about.

// Lane `index` of a register, where that is an immediate's field or another register's lane.
class LaneOf<ValueType VT, dag source, dag index> { dag Value = (G_EXTRACT_VECTOR_ELT (VT source), index); }
class Field<int position, int width> { dag Value = (i32 (and (sra $control, position), !sub(!shl(1, width), 1))); }
class Assembled<ValueType VT, list<dag> lanes> { dag Value = (VT !dag(G_BUILD_VECTOR, lanes, ?)); }
defvar FirstSource = (COPY $a);
defvar SecondSource = (COPY $b);

class Chosen<list<dag> sources>
    : Assembled<v4i32, !foreach(i, !range(4), LaneOf<v4i32, sources[i], Field<!mul(i, 2), 2>.Value>.Value)>;
class Interleaved<ValueType VT, int half> : Assembled<VT, !foreach(i, !range(VT.nElem),
  LaneOf<VT, !if(!and(i, 1), SecondSource, FirstSource), (i32 !add(!div(i, 2), !mul(half, !div(VT.nElem, 2))))>.Value)>;
class Blended<ValueType VT> : Assembled<VT, !foreach(i, !range(VT.nElem),
  (G_SELECT (bitsAt (i32 $control), i), LaneOf<VT, SecondSource, (i32 i)>.Value, LaneOf<VT, FirstSource, (i32 i)>.Value))>;
class Saturated<ValueType from, ValueType to, int low, int high> : Assembled<to, !foreach(i, !range(to.nElem),
  (to.ElementType (G_TRUNC (G_SMIN (G_SMAX LaneOf<from, !if(!lt(i, from.nElem), FirstSource, SecondSource),
                                                  (i32 !and(i, !sub(from.nElem, 1)))>.Value, low), high))))>;
// Each lane of `indices` names a lane of `source`, within a group of `span` lanes.
class LookedUp<ValueType VT, dag source, dag indices, int span> {
  list<dag> Lanes = !foreach(i, !range(VT.nElem),
    LaneOf<VT, source, (G_OR (G_AND LaneOf<VT, indices, (i32 i)>.Value, !sub(span, 1)), !and(i, !sub(0, span)))>.Value);
}

defvar Control = (ins u8imm:$control);

foreach e = NarrowEncodings in {
  defvar V = e.Prefix;
  def ""#V#PSHUFDri : PackedUnary<e, Chosen<!listsplat(FirstSource, 4)>.Value, e.Floats, [], Control>;
  def ""#V#SHUFPSrri : Packed<e, Chosen<[FirstSource, FirstSource, SecondSource, SecondSource]>.Value, e.Singles, [], Control>;
  def ""#V#BLENDPSrri : Packed<e, Blended<v4i32>.Value, e.Floats # [HasSSE41], [], Control>;
  foreach half = [0, 1] in {
    defvar H = !if(half, "H", "L");
    def ""#V#PUNPCK#H#BWrr : Packed<e, Interleaved<v16i8, half>.Value, e.Floats>;
    def ""#V#PUNPCK#H#WDrr : Packed<e, Interleaved<v8i16, half>.Value, e.Floats>;
    def ""#V#UNPCK#H#PSrr : Packed<e, Interleaved<v4i32, half>.Value, e.Singles>;
  }
  def ""#V#UNPCKLPDrr : Packed<e, Interleaved<v2i64, 0>.Value, e.Floats>;
  def ""#V#PACKUSWBrr : Packed<e, Saturated<v8i16, v16i8, 0, 255>.Value, e.Floats>;
  def ""#V#PACKSSDWrr : Packed<e, Saturated<v4i32, v8i16, -32768, 32767>.Value, e.Floats>;
  def ""#V#PSRLDQri : PackedUnary<e, (ifElse (isGt $control, 15), (i128 0), (G_LSHR (i128 $a), (i128 (mul $control, 8)))),
                               e.Floats, [], Control> { let Constraints = e.Tie; }
  def ""#V#PSHUFBrr : Packed<e, (G_SELECT (setlt (v16i8 $b), 0), (v16i8 0),
                                       Assembled<v16i8, LookedUp<v16i8, FirstSource, SecondSource, 16>.Lanes>.Value),
                          e.Floats # [HasSSSE3]>;
}

def VBLENDPSYrri : Packed<VEX256, Blended<v8i32>.Value, [HasAVX], [], Control>;
foreach half = [0, 1] in
  def VUNPCK#!if(half, "H", "L")#PSYrr : Packed<VEX256, Assembled<v8i32, !foreach(i, !range(8),
    LaneOf<v8i32, !if(!and(i, 1), SecondSource, FirstSource), (i32 !add(!and(i, 4), !mul(half, 2), !and(!div(i, 2), 1)))>.Value)>.Value,
    [HasAVX]>;
def VPERMILPSYrr : Packed<VEX256, Assembled<v8i32, LookedUp<v8i32, FirstSource, SecondSource, 4>.Lanes>.Value, [HasAVX]>;
def VPERMPSYrr : Packed<VEX256, Assembled<v8i32, LookedUp<v8i32, SecondSource, FirstSource, 8>.Lanes>.Value, [HasAVX2]>;

def halfChosen : OutPatFrag<(ops node:$a, node:$b, node:$which),
  (caseOf $which, 0, (bitsAt $a, 0, 128), 1, (bitsAt $a, 128, 128), 2, (bitsAt $b, 0, 128), 3, (bitsAt $b, 128, 128))>;
def VPERM2F128rri : Packed<VEX256, (packBits (halfChosen $a, $b, (and $control, 15)), (halfChosen $a, $b, (sra $control, 4))),
                           [HasAVX], [], Control>;
