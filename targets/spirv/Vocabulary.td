// How LLVM's address spaces, synchronization scopes, orderings, flags and kernel metadata are said in SPIR-V.

class AddressSpace<int number, string storageClass> {
  int Number = number;
  string Class = storageClass;
}
def PrivateSpace : AddressSpace<0, "Function">;
def GlobalSpace : AddressSpace<1, "CrossWorkgroup">;
def ConstantSpace : AddressSpace<2, "UniformConstant">;
def LocalSpace : AddressSpace<3, "Workgroup">;
def GenericSpace : AddressSpace<4, "Generic">;
def InputSpace : AddressSpace<7, "Input">;
def addressSpaces : GenericTable { let FilterClass = "AddressSpace"; let Fields = ["Number", "Class"]; }

class Scope<string syncScope, int value> {
  string SyncScope = syncScope;
  int Value = value;
}
def CrossDeviceScope : Scope<"", 0>;
def DeviceScope : Scope<"device", 1>;
def WorkgroupScope : Scope<"workgroup", 2>;
def SubgroupScope : Scope<"subgroup", 3>;
def InvocationScope : Scope<"singlethread", 4>;
def scopes : GenericTable { let FilterClass = "Scope"; let Fields = ["SyncScope", "Value"]; }

// `level` is what `orderingOf` gives. The bits are those of SPIR-V's memory semantics, also for an access that only reads.
class Ordering<string name, int level, int mask, int maskOfRead> {
  string Name = name;
  int Level = level;
  int Bits = mask;
  int BitsOfRead = maskOfRead;
}
def : Ordering<"monotonic", 2, 0, 0>;
def : Ordering<"acquire", 3, 2, 2>;
def : Ordering<"release", 4, 4, 0>;
def : Ordering<"acq_rel", 5, 8, 2>;
def : Ordering<"seq_cst", 6, 16, 16>;
def orderings : GenericTable { let FilterClass = "Ordering"; let Fields = ["Name", "Bits"]; }

class FlagDecoration<string flag, string decoration, string maskBit = ""> {
  string Flag = flag;
  string Decoration = decoration;
  string Bit = maskBit;
}
def : FlagDecoration<"nsw", "NoSignedWrap">;
def : FlagDecoration<"nuw", "NoUnsignedWrap">;
def : FlagDecoration<"nnan", "FPFastMathMode", "NotNaN">;
def : FlagDecoration<"ninf", "FPFastMathMode", "NotInf">;
def : FlagDecoration<"nsz", "FPFastMathMode", "NSZ">;
def : FlagDecoration<"arcp", "FPFastMathMode", "AllowRecip">;
def flagDecorations : GenericTable { let FilterClass = "FlagDecoration"; let Fields = ["Flag", "Decoration", "Bit"]; }

class KernelAttribute<string metadata, string mode> {
  string Metadata = metadata;
  string Mode = mode;
}
def : KernelAttribute<"reqd_work_group_size", "LocalSize">;
def : KernelAttribute<"work_group_size_hint", "LocalSizeHint">;
def : KernelAttribute<"vec_type_hint", "VecTypeHint">;
def : KernelAttribute<"intel_reqd_sub_group_size", "SubgroupSize">;
def kernelAttributes : GenericTable { let FilterClass = "KernelAttribute"; let Fields = ["Metadata", "Mode"]; }

// A variable with one of these words is not exported.
class PrivateLinkage<string word> { string Word = word; }
foreach word = ["internal", "private", "hidden", "appending"] in def : PrivateLinkage<word>;
def privateLinkages : GenericTable { let FilterClass = "PrivateLinkage"; let Fields = ["Word"]; }

// The IR's type `target("spirv.NAME", ...)` is `OpTypeNAME`, but for these.
class TypeAlias<string name, string means> {
  string Name = name;
  string Means = means;
}
def : TypeAlias<"SignedImage", "Image">;
foreach name = ["$TypedPointerType", "typedptr"] in def : TypeAlias<name, "Pointer">;
def typeAliases : GenericTable { let FilterClass = "TypeAlias"; let Fields = ["Name", "Means"]; }
