#include "device.h"

kernel void reduce(global int *out, global const int *in) {
  local int partial[16];
  int id = get_global_id(0) % 16;
  if (get_global_id(0) < 16) partial[id] = in[id] * 3;
  for (int step = 8; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < step) partial[id] += partial[id + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = partial[0] + id;
}

kernel void transpose(global float *out, global const float *in) {
  local float tile[4][5];
  local char seen[3];
  size_t id = get_global_id(0);
  if (id < 16) tile[id / 4][id % 4] = in[id];
  if (id < 3) seen[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = tile[id % 4][id / 4 % 4] * seen[id % 3];
}

kernel void histogram(global int *out, global const int *in) {
  local int bins[8];
  local int most;
  size_t id = get_global_id(0);
  if (id < 8) bins[id] = 0;
  if (id == 0) most = -1000;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[in[id] & 7], 1);
  atomic_max(&most, in[id]);
  atomic_xor(&out[70], in[id]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = bins[id & 7] + most;
  atomic_cmpxchg(&out[100 + id], out[100 + id], 5);
}
