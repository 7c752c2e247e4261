// OpenCL 2.0: generic pointers, program-scope variables, sub-groups, atomics, halves and long vectors.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
typedef struct N { global struct N *next; int v; char b; } N;
global int counter = 3; global int *global gp = &counter; global N nodes[2];
int __attribute__((overloadable)) __spirv_AtomicIAdd(global int*, int, int, int);
void __attribute__((overloadable)) __spirv_ControlBarrier(int, int, int);
static inline int gen(int *p) { return *p + (to_global(p) != 0); }
kernel void features(global N *n, global half *h, local float *l, N byv, char c, double d, float3 f3, constant int *k) {
  int s = 0; for (global N *p = n; p; p = p->next) s += p->b ? p->v : 1;
  int priv = s;
  s += gen(&priv) + gen(gp) + byv.v + c + nodes[s&1].v;
  h[0] = h[1] * (half)d + sin(h[2]);
  l[s] = length(f3) + cross(f3, f3.zxy).x + pown(f3.x, s) + native_exp(f3.y) + mix(f3.x, f3.y, 0.5f) + step(0.5f, f3).x + nan((uint)s) + isinf(d) + isnotequal(f3,f3).x;
  s += sub_group_reduce_add(s) + get_sub_group_id() + sub_group_broadcast(s, 0) + work_group_all(s) + work_group_scan_inclusive_min((uint)s) + work_group_broadcast(s, 1, 2) + get_global_linear_id() + get_enqueued_local_size(1);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  atomic_init((global atomic_int*)&counter, 4);
  s += atomic_exchange((global atomic_int*)&counter, s) + atomic_flag_test_and_set((global atomic_flag*)&counter);
  atomic_flag_clear((global atomic_flag*)&counter);
  l[1] = atomic_xchg(l, 2.0f);
  s += atomic_fetch_min((global atomic_uint*)&counter, 3u);
  __spirv_ControlBarrier(2, 2, 272);
  s += __spirv_AtomicIAdd(&counter, 1, 0, s);
  prefetch(n->next ? (global int*)n : gp, 4);
  long16 big = (long16)(s) * vload16(0, (global long*)n);
  big.s3 = k[s];
  vstore8(big.odd + big.hi, 1, (global long*)n);
  char3 c3 = vload3(1, (global char*)n);
  vstore3(c3 / (char)3, 0, (global char*)n);
  vstore_half_rtz(l[2], 3, h);
  __builtin_assume(s != 3);
  if (__builtin_expect(s > 5, 0)) __builtin_memcpy(n, &byv, sizeof byv);
  int q;
  l[3] = remquo(l[4], l[5], &q) + q + __builtin_fmaf(l[0],l[1],l[2]) + __builtin_powif(l[0], s) + __builtin_isnan(l[1]) + __builtin_lroundf(l[0]);
  int e;
  l[6] = __builtin_frexpf(l[7], &e);
  counter = s + e + __builtin_elementwise_add_sat(s,q) + ((s > q) - (s < q));
}
