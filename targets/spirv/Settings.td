// The triples, function attributes and module flags that the rules are right for. llc knows no feature.

include "tdsel/CommonSettings.td"

defvar OnlyKernels = "it is for Vulkan shaders, and there are rules only for OpenCL kernels (spirv64, spirv32)";
def : Refuses<FeatureName, [FeatureShaders.Name], OnlyKernels>;
def : Refuses<TriplePart, ["vulkan*"], OnlyKernels>;
def : Refuses<TriplePart, ["amd", "amdhsa", "intel"], "this vendor's SPIR-V has its own extensions and address spaces">;
def : Ignores<TriplePart, ["opencl", "chipstar"]>;

def : Implements<LlcFlag, ["spirv-ext=+SPV_KHR_bit_instructions"], [FeatureBitInstructions]>;

// A module has no addresses, frames or registers of its own: all that is for the driver that consumes it.
def : Ignores<RelocationModelName, ["pic"]>;
def : Ignores<CodeModelName, ["tiny", "kernel", "medium", "large"]>;
def : Ignores<ConventionName, ["fastcc", "coldcc"]>;
def : Ignores<FunctionAttribute, ["noimplicitfloat"]>;
def : Refuses<FunctionAttribute, ["ssp", "sspstrong", "sspreq"], "SPIR-V has no stack to guard">;

// In OpenCL these are options with which the host builds the module.
def : Ignores<FunctionAttribute, ["denormal-fp-math", "denormal-fp-math-f32", "uniform-work-group-size"]>;

// Notes of clang and of llc's own passes.
def : Ignores<FunctionAttribute, ["omp_target_*", "nvvm.*", "enqueued-block", "spv.*"]>;
