import { describeTargetProofs } from "./expectations.js";

describeTargetProofs("SPIR-V", "spirv/SPIRV.td");
