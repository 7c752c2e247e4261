// OpenCL's built-in functions, which llc turns into SPIR-V instructions itself.
kernel void builtins(global int *out, global int *in) {
  size_t g = get_global_id(0);
  global int *o = out + 64 * g;
  int4 n = vload4(g, in);
  float4 v = convert_float4(n) * 0.25f;
  float whole;
  int exponent;
  vstore4(clamp(v, -1.0f, 2.0f) + fract(v.x, &whole) + frexp(v.y, &exponent), 0, (global float *)o);
  o[4] = whole + exponent + dot(v, v);
  int4 less = isless(v, v.wzyx);
  o[5] = any(less) + 2 * all(less) + 4 * isnan(v.x) + 8 * signbit(v.z) + 16 * any(n.x);
  o[6] = convert_char_sat(n.x * 3) + convert_int_rtp(v.y) + convert_uchar_sat_rte(v.z * 20);
  o[7] = get_local_size(n.x & 3) + get_work_dim() + get_num_groups(0) + get_local_id(0);
  o[8] = rotate(n.x, n.y) ^ mul_hi(n.x << 20, n.z << 12) ^ clz(n.w) ^ mad24(n.x, n.y, n.z) ^ abs_diff(n.x, n.y);
  vstore4(select(n, n.yxwz, less) + shuffle(n, as_uint4(n)), 3, o);
  vstore_half4(v, 8, (global half *)o);
  o[18] = vload_half(33, (global half *)o) * 8;
  if (n.x > 0) o[19] = get_group_id(0) + 1;
  o[20] = get_group_id(0) + upsample((short)n.x, (ushort)n.y) + min(n.x, 3) + max((uint)n.y, 7u);
}
