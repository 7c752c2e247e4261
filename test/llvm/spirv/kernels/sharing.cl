// Local memory, barriers and atomics.
kernel __attribute__((reqd_work_group_size(16, 1, 1))) __attribute__((vec_type_hint(float4)))
void sharing(global int *out, global int *in) {
  local int tile[4][4], total, copy[16];
  int g = get_local_id(0);
  if (g == 0) total = 0;
  tile[g / 4][g % 4] = in[g];
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&total, tile[g % 4][g / 4]);
  atomic_max(out + 16, in[g]);
  atomic_xor(out + 17, in[g]);
  atomic_cmpxchg(out + 32 + g, out[32 + g], 5);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  event_t done = async_work_group_copy(copy, in + 16, 16, 0);
  wait_group_events(1, &done);
  out[g] = total + copy[15 - g];
}
