import { arithmetic } from "./integer-steps.js";
import type { Program, Step } from "./program.js";

/** Regions nest two deep at most. */
function shallow(step: Step): Step {
  return (p, w) => (p.depth > 1 ? arithmetic : step)(p, w);
}

function join(p: Program, w: number, labels: string[]): void {
  const end = p.fresh("join");
  const incoming = labels.map((label) => {
    p.start(label);
    const digest = p.region(w);
    p.statement(`br label %${end}`);
    return `[ ${digest}, %${p.block} ]`;
  });
  p.start(end);
  p.keep(p.emit(`phi i${w} ${incoming.join(", ")}`), w);
}

export const branch = shallow((p, w) => {
  const labels = [p.fresh("then"), p.fresh("else")];
  p.statement(`br i1 ${p.condition()}, label %${labels[0]}, label %${labels[1]}`);
  join(p, w, labels);
});

export const multiway = shallow((p, w) => {
  const key = p.emit(`and i32 ${p.value(32)}, 7`);
  const labels = Array.from({ length: p.pick(3, 7) }, () => p.fresh("case"));
  const cases = labels.slice(1).map((label, index) => `i32 ${index}, label %${label}`);
  p.statement(`switch i32 ${key}, label %${labels[0]} [ ${cases.join(" ")} ]`);
  join(p, w, labels);
});

export const loop = shallow((p, w) => {
  const [first, last] = [p.value(w), p.emit(`and i32 ${p.value(32)}, 3`)];
  const [before, head, end, index, carried] = [p.block, ...["loop", "done", "%i", "%s"].map((stem) => p.fresh(stem))];
  p.statement(`br label %${head}`);
  p.start(head);
  const top = p.lines.length;
  const result = p.region(w, [
    [index, 32],
    [carried, w],
  ]);
  const next = p.emit(`add i32 ${index}, 1`);
  p.statement(`br i1 ${p.emit(`icmp ult i32 ${index}, ${last}`)}, label %${head}, label %${end}`);
  p.lines.splice(
    top,
    0,
    `  ${index} = phi i32 [ 0, %${before} ], [ ${next}, %${p.block} ]`,
    `  ${carried} = phi i${w} [ ${first}, %${before} ], [ ${result}, %${p.block} ]`,
  );
  p.start(end);
  p.keep(result, w);
});

export const call: Step = (p, w) => {
  p.globals.add(`define internal i${w} @callee${w}(i${w} %x, i64 %y) noinline nounwind {
  %z = lshr i64 %y, 7
  %t = ${w === 64 ? "bitcast" : "trunc"} i64 %z to i${w}
  %r = sub i${w} %t, %x
  ret i${w} %r
}`);
  p.keep(p.emit(`call i${w} @callee${w}(i${w} ${p.operand(w)}, i64 ${p.value(64)})`), w);
};

export const table: Step = (p, w) => {
  const rows = Array.from({ length: 8 }, (_, index) => `i${w} ${((index * 37) % 101) - 50}`);
  p.globals.add(`@table${w} = internal constant [8 x i${w}] [${rows.join(", ")}]`);
  const row = p.emit(`getelementptr inbounds i${w}, ptr @table${w}, i32 ${p.emit(`and i32 ${p.value(32)}, 7`)}`);
  p.keep(p.emit(`load i${w}, ptr ${row}`), w);
};

export const stack: Step = (p, w) => {
  p.globals.add("declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)");
  p.statement(`call void @llvm.memcpy.p0.p0.i32(ptr %frame, ptr ${p.address()}, i32 ${p.pick(16, 24, 61)}, i1 false)`);
  p.keep(p.emit(`load i${w}, ptr ${p.emit(`getelementptr i8, ptr %frame, i32 ${p.pick(0, 8)}`)}`), w);
};
