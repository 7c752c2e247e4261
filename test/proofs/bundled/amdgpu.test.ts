import { describeTargetProofs } from "./expectations.js";

describeTargetProofs("AMDGPU", "amdgpu/AMDGPU.td");
