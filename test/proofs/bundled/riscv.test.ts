import { describeTargetProofs } from "./expectations.js";

describeTargetProofs("RISC-V", "riscv/RISCV.td");
