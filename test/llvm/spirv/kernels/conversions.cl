// Every kind of conversion between integers. llc translates most of them wrongly.
kernel void conversions(global long *out, global int *in) {
  int x = in[0];
  uint u = in[1];
  out[0] = convert_long(x);
  out[1] = convert_ulong(u);
  out[2] = convert_char_sat(x);
  out[3] = convert_uchar_sat(x);
  out[4] = convert_char_sat(u);
  out[5] = convert_int_sat(u) + convert_uint_sat(x) + convert_uint(x) + convert_short(x);
}
