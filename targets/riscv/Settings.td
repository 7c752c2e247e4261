// What this description does about each setting. One that rules depend on is stated beside those rules.

include "tdsel/CommonSettings.td"

def : Implements<TriplePart, ["gnu", "musl", "freebsd*", "netbsd*", "none", "elf"]>;
def : Ignores<TriplePart, ["pc", "suse", "redhat", "alpine"]>;
def : Refuses<FeatureName, ["32bit", "rvi20u32", "experimental-rvm23u32"], "only RV64 is described">;

def : Implements<CodeModelName, ["medium"]>;
def : Refuses<CodeModelName, ["tiny", "kernel", "large"], "only the small and medium code models are described">;
def : Implements<RelocationModelName, ["pic"]>;

def : Implements<AbiName, ["lp64", "lp64f", "lp64d", "lp64e"]>;
def : Refuses<FeatureName, ["zfinx", "zdinx", "zhinx", "zhinxmin"], "floats in integer registers are not described">;
def : Refuses<FeatureName, !foreach(n, [1, 10, 11, 12, 13, 14, 15], "reserve-x" # n), "library calls need this register">;

def : Ignores<ConventionName, ["fastcc", "coldcc", "preserve_mostcc"]>;
def : LeavesToLlc<ConventionName, ["ghccc", "graalcc", "riscv_vector_cc", "riscv_vls_cc"], "llc's translator does not lower it">;
def : LeavesToLlc<FunctionAttribute, ["interrupt"], "llc's translator gives it an ordinary return">;
def : LeavesToLlc<ModuleFlag, ["kcfi"], "llc's translator drops the check of an indirect call">;

def : TargetPass<"riscv-leave-vectors", "leaveVectorCode", after = "irtranslator">;

def : Ignores<FunctionAttribute, ["denormal-fp-math*", "hw-shadow-stack", "speculative_load_hardening"]>;
def : Ignores<ModuleFlag, ["riscv-isa", "SmallDataLimit", "RtLibUseGOT", "cf-protection-return", "kcfi-*"]>;

// Every extension only adds to the base, and clang names each that is off, also those of other versions of LLVM.
def : Ignores<FeatureName, ["-*"]>;

// A value is put in a float register only for the sake of a float operation that the program asked for.
def : Implements<FunctionAttribute, ["noimplicitfloat"]>;
