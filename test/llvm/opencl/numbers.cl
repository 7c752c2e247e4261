#include "device.h"

kernel void vectors(global float4 *out, global const float4 *in) {
  size_t id = get_global_id(0);
  float4 a = in[id], b = in[id + 1];
  float3 cross = a.yzx * b.zxy - a.zxy * b.yzx;
  int4 greater = a > b;
  float8 both = (float8)(a, b);
  out[id] = (greater ? a.wzyx : b) + (float4)(cross, both[id & 7]) + both.odd;
}

kernel void narrow(global uchar16 *out, global const uchar16 *in) {
  size_t id = get_global_id(0);
  uchar16 a = in[id], b = in[id + 1];
  short8 wide = __builtin_astype(a, short8) * (short)3 >> 2;
  char3 three = __builtin_astype(b.s0123, char4).xyz / (char3)(3, 5, -7);
  uchar16 result = (a + b ^ __builtin_astype(wide, uchar16)) + (a < b ? a : b);
  result.s567 = __builtin_astype(three, uchar3);
  result[id & 15] = 7;
  out[id] = result;
}

kernel void doubles(global double2 *out, global const double *in) {
  size_t id = get_global_id(0);
  double x = in[id], sum = 0;
  for (int i = 1; i < 6; i++) sum += x / i;
  out[id] = (double2)(sum, x > -1e6 && x < 1e6 ? (long)x % 7 + (float)x : -1);
}

kernel void halves(global half4 *out, global const int *in) {
  size_t id = get_global_id(0);
  half a = in[id] % 50, b = in[id + 1] % 20 + 0.5h;
  half4 v = (half4)(a, b, a / b, -a);
  out[id] = v * v.yxwz + (a < b ? (half4)1 : v);
}

kernel void longs(global ulong2 *out, global const long *in) {
  size_t id = get_global_id(0);
  long a = in[id], b = in[id + 1] | 1;
  ulong hash = a * 0x9e3779b97f4a7c15;
  out[id] = (ulong2)(hash >> (b & 63) | hash << (-b & 63), a / b + (ulong)a % 1000 + __builtin_popcountl(hash)) * 3;
}
