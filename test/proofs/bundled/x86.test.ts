import { describeTargetProofs } from "./expectations.js";

describeTargetProofs("x86", "x86/X86.td");
