// Images, samplers, groups and printf.
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void images(read_only image2d_t from, write_only image2d_t to, sampler_t given, global atomic_long *count) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 texel = read_imagef(from, nearest, at) + read_imagef(from, given, (float2)(0.5f)) + read_imagef(from, at);
  write_imagef(to, at, texel * get_image_width(from) + work_group_reduce_max(texel.x));
  long expected = atomic_fetch_add_explicit(count, 2, memory_order_relaxed, memory_scope_device);
  if (atomic_compare_exchange_weak(count, &expected, 0)) atomic_store(count, atomic_load(count) + 1);
  printf("%d %s %f\n", at.x, "of", texel.y);
}
