; Addresses whose pointee llc has to guess: constant expressions, results of calls and casts, and phis.
target triple = "spirv64-unknown-unknown"

%cell = type { i8, [3 x i16], double }

@table = internal addrspace(2) constant [4 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4], [2 x i32] [i32 5, i32 6], [2 x i32] [i32 7, i32 8]]

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

define spir_kernel void @addresses(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr [64 x i32], ptr addrspace(1) %in, i64 %g
  %o = getelementptr [64 x i32], ptr addrspace(1) %out, i64 %g
  %x = load i32, ptr addrspace(1) %p
  %i = and i32 %x, 3
  %row = getelementptr i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i64 8), i32 %i
  %a = load i32, ptr addrspace(2) %row
  %flat = getelementptr i16, ptr addrspace(2) @table, i32 %i
  %b = load i16, ptr addrspace(2) %flat
  %returned = call spir_func ptr addrspace(1) @second(ptr addrspace(1) %p)
  %field = getelementptr %cell, ptr addrspace(1) %returned, i32 %i, i32 1, i8 2
  %c = load i16, ptr addrspace(1) %field
  %number = ptrtoint ptr addrspace(1) %o to i64
  %cast = inttoptr i64 %number to ptr addrspace(1)
  %lane = getelementptr <4 x i16>, ptr addrspace(1) %cast, i64 1, i32 %i
  store i16 %b, ptr addrspace(1) %lane
  %odd = trunc i32 %x to i1
  br i1 %odd, label %other, label %join
other:
  %wide = getelementptr double, ptr addrspace(1) %o, i64 4
  br label %join
join:
  %either = phi ptr addrspace(1) [ %wide, %other ], [ %field, %entry ]
  %back = getelementptr i16, ptr addrspace(1) %either, i1 true
  store i16 %c, ptr addrspace(1) %back
  %last = getelementptr i32, ptr addrspace(1) %o, i64 63
  store i32 %a, ptr addrspace(1) %last
  ret void
}

define internal spir_func ptr addrspace(1) @second(ptr addrspace(1) %p) noinline {
  %q = getelementptr i64, ptr addrspace(1) %p, i64 1
  ret ptr addrspace(1) %q
}
