int sum(int a, int b) { return a + b; }
int difference(int a, int b) { return a - b; }
int product(int a, int b) { return a * b + 7; }
int mixed(int a, int b) { return (a & b) | (a ^ 255); }
int neither(int a, int b) { return ~(a | b); }
int shifted(int a, int b) { return (unsigned)a << (b & 31); }
int halved(int a, int b) { return (a >> 1) + ((unsigned)b >> 3); }
int less(int a, int b) { return a < b; }
int below(int a, int b) { return (unsigned)a < (unsigned)b; }
int same(int a, int b) { return a == b; }
int larger(int a, int b) { return a > b ? a : b; }
int magnitude(int a, int b) { return a < 0 ? -a : a + b; }
int large(int a, int b) { return a + 0x12345678 - b; }
int narrow(int a, int b) { return (signed char)a + (unsigned short)b; }
int divisor(int a, int b) {
  a = (a & 1023) + 1, b = (b & 1023) + 1;
  while (a != b) a > b ? (a -= b) : (b -= a);
  return a;
}
int bits(int a, int b) {
  int count = 0;
  for (unsigned left = a ^ b; left; left >>= 1) count += left & 1;
  return count;
}
int total(int *row, int count) {
  int all = 0;
  for (int i = 0; i < count; i++) all += row[i];
  return all;
}
int swap(int *row, int count) {
  int first = row[0];
  row[0] = row[3], row[3] = first + count;
  return first;
}
int bytes(int *row, int count) {
  unsigned char *at = (unsigned char *)row;
  at[1] = count;
  return at[2] + ((signed char *)row)[5];
}
int halves(int *row, int count) {
  short *at = (short *)row;
  at[count] = at[0];
  return at[1];
}
