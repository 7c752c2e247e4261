// Value types. MIR keeps only their shape: i32 and f32 are both s32.

class ValueType<int size> {
  int Size = size;
  int nElem = 1;
  ValueType ElementType = ?;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
}

class VTInt<int size> : ValueType<size> { let isInteger = true; }
class VTFP<int size> : ValueType<size> { let isFP = true; }

class VTVec<int lanes, ValueType element> : ValueType<!mul(lanes, element.Size)> {
  let nElem = lanes;
  let ElementType = element;
  let isInteger = element.isInteger;
  let isFP = element.isFP;
  let isVector = true;
}

// A pointer in one address space. An integer type already stands for every pointer of its width.
class PtrValueType<ValueType scalar, int addressSpace> : ValueType<scalar.Size> { int AddrSpace = addressSpace; }

foreach size = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512] in def i#size : VTInt<size>;
foreach size = [16, 32, 64, 80, 128] in def f#size : VTFP<size>;
def bf16 : VTFP<16>;

foreach element = [i1, i8, i16, i32, i64, f16, f32, f64] in
  foreach lanes = [2, 3, 4, 8, 16, 32, 64] in def v#lanes#element : VTVec<lanes, element>;
foreach element = [i32, f32] in
  foreach lanes = [5, 6, 7] in def v#lanes#element : VTVec<lanes, element>;

def iPTR : ValueType<0>;     // any pointer
def untyped : ValueType<0>;  // any type
def OtherVT : ValueType<0>;  // no value, as for a block
