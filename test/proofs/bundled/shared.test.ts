import { describeProofs, SHARED } from "./expectations.js";

describeProofs("the shared rules", "riscv/RISCV.td", { only: SHARED }, [["lowering"], ["combine"]]);
