// llc hides operations in `llvm.spv.*` intrinsics to keep their types. This says what spirv-recover-types makes of each,
// so that the shared legalizer and combiner apply. Any other intrinsic is left to the patterns.

class LlcIntrinsic<string name> {
  string Name = "llvm.spv." # name;
  // The instruction that it stands for, with the same registers.
  string Opcode = "";
  // It is a copy of the register with this number; if there is an Opcode too, only when its vector has one lane.
  int Copies = -1;
  // A function in recover/intrinsics.ts.
  string Translator = "";
  // What its metadata operand is the type of, if it has one: "value" or "pointee".
  string States = "";
  bit IsDropped = false;
  // A constant, which is dropped if nothing reads it.
  bit IsLiteral = false;
  bit NeedsRegisters = true;
  // The fewest that it reads.
  int Registers = !if(NeedsRegisters, 1, 0);
}
class Dropped<string name> : LlcIntrinsic<name> { let IsDropped = true; }
class CopyOf<string name, int register> : LlcIntrinsic<name> {
  let Copies = register;
  let Registers = !if(!lt(register, 0), !if(NeedsRegisters, 1, 0), !add(register, 1));
}
class StandsFor<string name, Instruction opcode, int ifOneLane = -1> : CopyOf<name, ifOneLane> {
  let Opcode = !cast<string>(opcode);
}
class TranslatedBy<string name, string translator> : LlcIntrinsic<name> { let Translator = translator; }

// Types
let States = "value" in def : Dropped<"assign.type">;
let States = "pointee" in {
  def : Dropped<"assign.ptr.type">;
  def : CopyOf<"ptrcast", 0>;
}
def : TranslatedBy<"bitcast", "translateBitcast">;

// Initializers are read from the IR, and a module is right without the hints.
foreach name = ["init.global", "unref.global", "assign.name", "assign.aliasing.decoration", "value.md", "lifetime.start",
                "lifetime.end", "assume"] in
  def : Dropped<name>;
def : CopyOf<"expect", 0>;
def : TranslatedBy<"assign.decoration", "dropDecorations">;

// Constants
let IsLiteral = true in {
  let States = "value" in def : TranslatedBy<"track.constant", "translateTrackedConstant">;
  let NeedsRegisters = false in {
    def : TranslatedBy<"const.composite", "translateComposite">;
    def : StandsFor<"undef", G_IMPLICIT_DEF>;
  }
}

// Vectors and aggregates
def : StandsFor<"extractelt", G_EXTRACT_VECTOR_ELT, ifOneLane = 0>;
def : StandsFor<"insertelt", G_INSERT_VECTOR_ELT, ifOneLane = 1>;
def : TranslatedBy<"extractv", "translateExtract">;
let Registers = 2 in def : TranslatedBy<"insertv", "translateInsert">;

// Memory
let NeedsRegisters = false in def : TranslatedBy<"alloca", "translateAlloca">;
def : TranslatedBy<"gep", "translateElementAddress">;
def : TranslatedBy<"load", "translateLoad">;
let Registers = 2 in def : TranslatedBy<"store", "translateStore">;
let Registers = 6 in def : TranslatedBy<"cmpxchg", "translateCompareExchange">;

// A bit of the flags that a load or a store carries, and its word in MIR.
class AccessFlag<string word, int mask> {
  string Word = word;
  int Mask = mask;
}
def : AccessFlag<"volatile", 4>;
def : AccessFlag<"non-temporal", 8>;
def accessFlags : GenericTable { let FilterClass = "AccessFlag"; let Fields = ["Word", "Mask"]; }

// Control flow
def : TranslatedBy<"switch", "translateSwitch">;
let NeedsRegisters = false in def : StandsFor<"unreachable", OpUnreachable>;

def llcIntrinsics : GenericTable {
  let FilterClass = "LlcIntrinsic";
  let Fields = ["Name", "Opcode", "Copies", "Translator", "States", "IsDropped", "IsLiteral", "Registers"];
  let PrimaryKey = ["Name"];
  let PrimaryKeyName = "findLlcIntrinsic";
}

// llc replaces these intrinsics by calls of its own functions, which are wrong for a shift by 0 and for wide types.
class LlcHelper<string intrinsic, Instruction opcode> {
  string Prefix = "spirv.llvm_" # intrinsic # "_";
  Instruction Opcode = opcode;
}
def : LlcHelper<"fshl", G_FSHL>;
def : LlcHelper<"fshr", G_FSHR>;
def : LlcHelper<"bswap", G_BSWAP>;
def llcHelpers : GenericTable { let FilterClass = "LlcHelper"; let Fields = ["Prefix", "Opcode"]; }

// These only describe their first operand, and go with it.
class LlcAnnotation<string name> { string Name = name; }
foreach name = ["OpName", "OpDecorate", "OpMemberName", "OpMemberDecorate"] in def : LlcAnnotation<name>;
def llcAnnotations : GenericTable { let FilterClass = "LlcAnnotation"; let Fields = ["Name"]; }
