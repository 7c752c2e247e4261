// The numbers and vectors that SPIR-V has besides booleans. The legalizer and the hooks both go by these.

// `type` is a scalar as the IR spells it, or a lane count. `whenStored` serves instead if no value has the type.
class TypeNeeds<string type, list<Capability> capabilities, list<Capability> whenStored = []> : Needs<capabilities> {
  string Type = type;
  list<Capability> StorageCapabilities = whenStored;
}
def typeNeeds : GenericTable {
  let FilterClass = "TypeNeeds";
  let Fields = ["Type", "Capabilities", "StorageCapabilities", "Extensions"];
}

// `hint` is its code in the execution mode VecTypeHint.
class NumberType<string type, int width, int hint, list<Capability> capabilities = [], list<Capability> whenStored = []>
    : TypeNeeds<type, capabilities, whenStored> {
  int Bits = width;
  int Hint = hint;
  bit IsFloat = !ne(type, "i" # width);
}
def : NumberType<"i8", 8, 0, [Int8]>;
def : NumberType<"i16", 16, 1, [Int16]>;
def : NumberType<"i32", 32, 2>;
def : NumberType<"i64", 64, 3, [Int64]>;
def : NumberType<"half", 16, 4, [Float16], whenStored = [Float16Buffer]>;
def : NumberType<"float", 32, 5>;
def : NumberType<"double", 64, 6, [Float64]>;
def numberTypes : GenericTable { let FilterClass = "NumberType"; let Fields = ["Type", "Bits", "IsFloat", "Hint"]; }

class LaneCount<int count, list<Capability> capabilities = []> : TypeNeeds<"<" # count # ">", capabilities> {
  int Count = count;
}
foreach count = [2, 3, 4] in def : LaneCount<count>;
foreach count = [8, 16] in def : LaneCount<count, [Vector16]>;
def laneCounts : GenericTable { let FilterClass = "LaneCount"; let Fields = ["Count"]; }

defvar IntegerWidths = !foreach(type, !filter(type, !instances<NumberType>(), !not(type.IsFloat)), type.Bits);
defvar LaneCounts = !foreach(lanes, !instances<LaneCount>(), lanes.Count);
