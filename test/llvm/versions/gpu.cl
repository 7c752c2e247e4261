// The source of the fixtures for AMDGPU; versions.test.ts says how they are made.
kernel void subject(global int *out, int n) {
  int größe = __builtin_amdgcn_workitem_id_x();
  if (größe < n)
    __asm volatile("v_add_u32 %0, %2, %1 ; é, x" : "=v"(out[größe]) : "v"(größe), "s"(__builtin_amdgcn_readfirstlane(größe)));
}
