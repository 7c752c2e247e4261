; Structs and arrays as values, as arguments and as initializers.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

%nested = type { i32, { float, [2 x i16] } }
%packed = type <{ i8, i32 }>

@rows = internal addrspace(2) constant [2 x %packed] [%packed <{ i8 1, i32 -2 }>, %packed <{ i8 3, i32 400 }>]
@odd = internal addrspace(2) constant [2 x { i8, i24, <5 x i16> }] [{ i8, i24, <5 x i16> } { i8 1, i24 -3, <5 x i16> splat (i16 9) }, { i8, i24, <5 x i16> } { i8 1, i24 70000, <5 x i16> zeroinitializer }]
@text = internal addrspace(2) constant [4 x i8] c"a\22\\\00"
@link = internal addrspace(2) constant ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @text, i64 2)

define internal spir_func { i32, i32 } @swap({ i32, i32 } %pair) noinline {
  %a = extractvalue { i32, i32 } %pair, 0
  %b = extractvalue { i32, i32 } %pair, 1
  %half = insertvalue { i32, i32 } poison, i32 %b, 0
  %whole = insertvalue { i32, i32 } %half, i32 %a, 1
  ret { i32, i32 } %whole
}

define spir_kernel void @aggregates(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr inbounds [64 x i32], ptr addrspace(1) %in, i64 %g, i64 0
  %o = getelementptr inbounds [64 x i32], ptr addrspace(1) %out, i64 %g, i64 0
  %x = load i32, ptr addrspace(1) %p
  %s = load %nested, ptr addrspace(1) %p, align 4
  %f = extractvalue %nested %s, 1, 0
  %t = insertvalue %nested %s, i16 7, 1, 1, 1
  %bits = bitcast float %f to i32
  %o0 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 0
  store i32 %bits, ptr addrspace(1) %o0, align 4
  %o1 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 1
  store %nested %t, ptr addrspace(1) %o1, align 4
  %u = insertvalue { i32, i32 } undef, i32 %x, 0
  %v = insertvalue { i32, i32 } %u, i32 5, 1
  %w = call spir_func { i32, i32 } @swap({ i32, i32 } %v)
  %o4 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 4
  store { i32, i32 } %w, ptr addrspace(1) %o4, align 4
  %o6 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 6
  store %nested { i32 1, { float, [2 x i16] } zeroinitializer }, ptr addrspace(1) %o6, align 4
  %i = and i32 %x, 1
  %row = getelementptr [2 x %packed], ptr addrspace(2) @rows, i32 0, i32 %i, i32 1
  %r = load i32, ptr addrspace(2) %row, align 1
  %o9 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 9
  store i32 %r, ptr addrspace(1) %o9, align 4
  %odd = getelementptr [2 x { i8, i24, <5 x i16> }], ptr addrspace(2) @odd, i32 0, i32 %i, i32 1
  %n = load i24, ptr addrspace(2) %odd
  %m = sext i24 %n to i32
  %o10 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 10
  store i32 %m, ptr addrspace(1) %o10, align 4
  %link = load ptr addrspace(2), ptr addrspace(2) @link
  %l = load i8, ptr addrspace(2) %link
  %o11 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 11
  store i8 %l, ptr addrspace(1) %o11, align 4
  ret void
}
