/* What ordinary C asks of the ABI and the linker: each kind of argument, result, symbol and library call. */
#include <alloca.h>
#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

int shared[8] = {3, 1, 4, 1, 5, 9, 2, 6};
static short local[8];
_Thread_local int calls = 5;
static _Thread_local long long total;
static atomic_int owners = 3;
static atomic_llong ticks;
volatile int seed = 7;

struct __attribute__((packed)) fields {
  unsigned long long low : 41, high : 39;
};

APART int narrow(int a, int b, int c, int d, int e, int f, signed char g, unsigned short h, bool i) {
  return a + b + c + d + e + f + g * 3 + h + i;
}
APART float single(float x, int n) { return n ? single(x * 1.5f, n - 1) - sqrtf(x) : fabsf(-x); }
APART double library(double x) { return pow(x, 1.25) + floor(x * 3.3) + fmod(x, 0.7) + sin(x) + fmin(x, 2) + lround(x); }
APART long double precise(long double x, long long n) { return x > 3 ? x / 3 + n : -x * (unsigned)n; }
APART unsigned long long wide(unsigned long long a, long long b) { return a / 1000003 + b % (b >> 40 | 1) + (a << (b & 63)); }
#ifdef __x86_64__
APART _Float16 half(_Float16 x, _Float16 y) { return x > y ? x * y : -y; }
APART __float128 quad(__float128 x, double y) { return x > y ? x / 3 - y : -x; }
#endif
APART void pack(struct fields *f, long long v) { f->low += v, f->high ^= v >> 3; }

APART int dispatch(int which, int (*callback)(int)) {
  switch (which) {
  case 0: return callback(-4);
  case 1: return shared[seed];
  case 2: return local[seed & 3]++;
  case 3: return ++calls;
  case 4: return total += 1LL << 33, (int)(total >> 30);
  default: return errno = which;
  }
}

APART int onStack(int n) {
  char sized[n], *more = alloca(n * 2);
  memset(sized, 'a', n), memcpy(more, sized, n), memmove(more + 3, more, n);
  return more[n + 2] + sized[n / 2];
}

APART int threaded(int n) {
  static void *const steps[] = {&&twice, &&plus, &&done};
  int i = 0;
twice: n *= 2; goto *steps[++i];
plus: n += seed; goto *steps[++i];
done: return n;
}

APART void blend(unsigned char *restrict to, const unsigned char *from, const float *weights, int n) {
  for (int i = 0; i < n; i++) to[i] = from[i] > 90 ? from[i] * weights[i] : from[i] + 7;
}

int main(void) {
  printf("%d %a %.10g\n", narrow(1, 2, 3, 4, 5, 6, -seed, -seed, seed), single(seed, 3), library(seed));
  printf("%La %lld\n", precise(seed, 1LL << 61), (long long)precise(0.37L * seed, -seed));
  printf("%llx %llx\n", wide(-seed * 1234567ULL, -seed * 98765432123456LL), (unsigned long long)(seed * 2.5e18));
  long double negative = -precise(seed, 2);
  printf("%d %d %La %La\n", !!signbit(negative), isinf(negative), copysignl(seed, negative), fmaxl(negative, -4));
#ifdef __x86_64__
  printf("%a %a\n", (double)half(seed, 0.3f), (double)quad(seed, 0.3));
  printf("%llx\n", (long long)(((__int128)seed << 90) / (seed * 12345678901LL) >> 9));
#endif
  for (int i = 0; i < 12; i++) printf("%d ", dispatch(i % 6, abs));
  struct fields f = {seed, -seed};
  pack(&f, -seed * 1234567890123LL);
  printf("%d %d %llx %llx\n", onStack(seed * 9), threaded(seed), f.low + 0ULL, f.high + 0ULL);
  while (atomic_fetch_sub(&owners, 1) != 1) ticks += 3000000000LL;
  unsigned char from[77], to[77];
  float weights[77];
  for (int i = 0; i < 77; i++) from[i] = i * seed, weights[i] = i / 80.0f;
  blend(to, from, weights, 70 + seed);
  for (int i = 0; i < 77; i++) ticks = ticks * 3 % 1000000000039 + to[i];
  printf("%lld\n", (long long)ticks);
}
