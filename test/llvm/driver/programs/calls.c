// Calls in tail position, of every kind, and conventions that a function left to llc must share with the others.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#define KEEP __attribute__((noinline, visibility("hidden")))
enum { DEEP = 3000000 };

KEEP int odd(int n);
KEEP int even(int n) { return n ? odd(n - 1) : 1; }
KEEP int odd(int n) { return n ? even(n - 1) : 0; }

static signed char pong(unsigned n, signed char c);
__attribute__((noinline)) static signed char ping(unsigned n, signed char c) { return n ? pong(n - 1, c + 3) : c; }
__attribute__((noinline)) static signed char pong(unsigned n, signed char c) { return n ? ping(n - 1, c ^ 5) : c; }

// The arguments on the stack change places, and must all be read before any is written.
#define TEN long a, long b, long c, long d, long e, long f, long g, long h, long i, long n
KEEP long turn(TEN);
KEEP long spin(TEN) {
  if (!n) return a + 2 * b + 3 * h + 4 * i;
  __attribute__((musttail)) return turn(i, a, b, c, d, e, f, g, h, n - 1);
}
KEEP long turn(TEN) { __attribute__((musttail)) return spin(a, b, c, d, e, f, i, g + 1, h, n); }

typedef double Step(int n, double sum);
KEEP Step halve, grow;
Step *volatile steps[] = {halve, grow};
double halve(int n, double sum) { return n ? steps[n & 1](n - 1, sum / 2) : sum; }
double grow(int n, double sum) { return n ? steps[n & 1](n - 1, sum + 8) : sum; }

// None of these may become a jump.
struct Row { long cells[5]; };
KEEP long double stacked(long double x) { printf("%Lg\n", x); return x; }
KEEP void dropped(int n) { stacked(n); }
KEEP unsigned char narrow(int n) { return n; }
KEEP signed char resigned(int n) { return narrow(n); }
KEEP long few(long a) { return spin(a, 2, 3, 4, 5, 6, 7, 8, 9, 4); }
KEEP int last(unsigned _BitInt(256) x) { return x >> 250; }
KEEP int wide(int n) { return last((unsigned _BitInt(256))n << 250); }

KEEP struct Row fill(long x) { return (struct Row){{x, 2, 3, 4, x * x}}; }
KEEP struct Row refill(long x) { return fill(x + 1); }
KEEP struct Row gather(int count, ...) {
  va_list list;
  va_start(list, count);
  struct Row row = refill(va_arg(list, int));
  va_end(list);
  return row;
}

int main(int one, char **words) {
  printf("%d %d %ld\n", even(DEEP * one), ping(DEEP * one, 1), spin(1, 2, 3, 4, 5, 6, 7, 8, 9, DEEP * one));
  printf("%.3f\n", grow(DEEP * one, 1));
  for (int i = 0; i < 10; i++) dropped(i);
  printf("%d %ld %d %ld %d\n", resigned(199 + one), few(one), wide(20 + one), gather(1, 6).cells[4], div(45 + one, 7).rem);
}
