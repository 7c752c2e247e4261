// Structs, unions, tables, helpers and loops, as clang emits them.
typedef struct { char tag; float weight[3]; short2 cell; long sum; } Record;
typedef union { float real; uint bits; uchar bytes[4]; } Word;
constant Record defaults[2] = {{1, {1, 2, 3}, (short2)(4, 5), 6}, {0}};
constant char digits[] = "0123456789abcdef";

__attribute__((noinline)) static Record scaled(Record r, int by) {
  for (int i = 0; i < 3; i++) r.weight[i] *= by;
  r.cell += (short2)(by, -by);
  return r;
}

kernel void records(global int *out, global int *in) {
  size_t g = get_global_id(0);
  global int *p = in + 16 * g, *o = out + 64 * g;
  Record r = scaled(defaults[p[0] & 1], p[1]);
  int sorted[12] = {0};
  for (int i = 0; i < 10; i++) {
    int j = i;
    for (; j > 0 && sorted[j - 1] > p[i]; j--) sorted[j] = sorted[j - 1];
    sorted[j] = p[i];
  }
  for (int i = 0; i < 12; i++) r.sum = r.sum * 31 + sorted[i];
  switch (p[2] & 7) {
    case 0: r.tag = digits[p[3] & 15]; break;
    case 1: case 5: r.sum /= p[4] | 1;
    case 2: r.cell = r.cell.yx; break;
    case 3: return;
  }
  Word w = {.real = r.weight[(uint)p[5] % 3]};
  w.bytes[p[6] & 1] ^= r.tag;
  uint turned = w.bits << (p[7] & 31) | w.bits >> (-p[7] & 31);
  float3 v = (float3)(r.weight[0], r.weight[1], r.weight[2]);
  *(global float3 *)(o + 8) = v > 0 ? v.zxy : -v;
  o[0] = turned;
  o[1] = as_int(r.cell);
  *(global long *)(o + 2) = r.sum;
}
