#pragma once
// With -nogpulib AMDGPU has no library, so the built-in functions that the kernels use are defined here.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef __AMDGCN__
#define get_global_id(axis) ((size_t)__builtin_amdgcn_workitem_id_x())
#define barrier(memory) \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"), __builtin_amdgcn_s_barrier(), \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local"))
#define atomic_add __sync_fetch_and_add
#define atomic_max __sync_fetch_and_max
#define atomic_xor __sync_fetch_and_xor
#define atomic_cmpxchg __sync_val_compare_and_swap
#endif
