// Every kind of number that C has on x86, and the atomics of two words.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))
typedef unsigned long long u64;

static void show(const char *name, const void *value, int size) {
  printf("%s ", name);
  for (int i = size; i--;) printf("%02x", ((const unsigned char *)value)[i]);
  printf("\n");
}

// Memory takes away the excess precision of the x87 unit, and the padding of a long double is not shown.
#define SHOW(value)                                                                                       \
  do {                                                                                                    \
    volatile __typeof__(value) stored = value;                                                            \
    show(#value, (void *)&stored, _Generic(stored, long double: 10, default: sizeof stored));             \
  } while (0)

#define FLOAT(T, name)                                                                                    \
  volatile T name##X = 2.75, name##Y = -1.25;                                                             \
  APART T name##Choose(int which, T a, T b) { return which ? a : b; }                                     \
  APART void name(void) {                                                                                 \
    T x = name##X, y = name##Y;                                                                           \
    SHOW((T)(x + y)); SHOW((T)(x - y)); SHOW((T)(x * y)); SHOW((T)(x / y)); SHOW((T)-x);                  \
    SHOW(x < y); SHOW(x >= y); SHOW(x == y); SHOW(x != y); SHOW(isnan(x)); SHOW(isinf(y));                \
    SHOW((int)y); SHOW((unsigned)x); SHOW((long long)y); SHOW((u64)x); SHOW((short)y);                    \
    SHOW((T)small); SHOW((T)(unsigned)-small); SHOW((T)(long long)small); SHOW((T)(huge >> 54));          \
    SHOW((float)x); SHOW((double)y); SHOW((long double)x); SHOW((T)single); SHOW((T)twice); SHOW((T)extended); \
    SHOW(name##Choose(small, x, y));                                                                      \
  }

volatile int small = -1234;
volatile u64 huge = 0xfedcba9876543211;
volatile float single = 0.1f;
volatile double twice = 0.2;
volatile long double extended = 0.3L;

FLOAT(float, singles)
FLOAT(double, doubles)
FLOAT(long double, longDoubles)
FLOAT(__float128, quads)
#ifdef __SSE2__
FLOAT(_Float16, halves)
#endif

#define ROUTINES(T, s, name)                                                                              \
  APART void name(T x, T y) {                                                                             \
    int exponent;                                                                                         \
    SHOW(__builtin_sqrt##s(x)); SHOW(__builtin_fmod##s(x, y)); SHOW(__builtin_floor##s(y));               \
    SHOW(__builtin_round##s(y)); SHOW(__builtin_fmin##s(x, y)); SHOW(__builtin_fmax##s(x, y));            \
    SHOW(__builtin_copysign##s(x, y)); SHOW(__builtin_fabs##s(y)); SHOW(__builtin_fma##s(x, y, x));       \
    SHOW(__builtin_sin##s(x)); SHOW(__builtin_pow##s(x, y)); SHOW(__builtin_ldexp##s(x, small / 200));    \
    SHOW(__builtin_frexp##s(x, &exponent)); SHOW(exponent); SHOW(__builtin_lrint##s(y));                  \
    SHOW(__builtin_llround##s(y)); SHOW(__builtin_signbit(y) != 0); SHOW(__builtin_fpclassify(0, 1, 2, 3, 4, x)); \
    SHOW((T)huge); SHOW((T)(long long)huge); SHOW((u64)(x * 0x1p62));                                     \
  }

ROUTINES(float, f, singleRoutines)
ROUTINES(double, , doubleRoutines)
ROUTINES(long double, l, longRoutines)
ROUTINES(__float128, f128, quadRoutines)

APART void complexes(float complex f, double complex d, long double complex l) {
  SHOW(crealf(f * f)); SHOW(cimag(d / (d + 1))); SHOW(creall(l * l)); SHOW(cimag(csqrt(d)));
}

// An integer that looks like a signalling NaN must not pass through the x87 unit on its way.
APART double tagged(u64 *to, const u64 *from, int isNumber) {
  union { u64 bits; double number; } value = {*from};
  *to = value.bits;
  return isNumber ? value.number * 2 : 0;
}

APART void wideIntegers(_BitInt(80) a, unsigned _BitInt(200) b) {
  SHOW((u64)(a * a >> 11)); SHOW((u64)(b * b / (b + 7) >> 70)); SHOW((double)b); SHOW((u64)((_BitInt(200))(twice * 1e20) >> 9));
}

#ifdef __x86_64__
typedef unsigned __int128 Pair;
#else
typedef u64 Pair;
#endif

APART void pairs(_Atomic Pair *shared, Pair value) {
  Pair expected = value;
  *shared = value;
  SHOW((Pair)*shared); SHOW((Pair)(*shared += value));
  SHOW(__c11_atomic_compare_exchange_strong(shared, &expected, 5, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)); SHOW(expected);
  SHOW(__c11_atomic_exchange(shared, ~value, __ATOMIC_ACQ_REL)); SHOW((Pair)*shared);
}

int main(void) {
  singles(), doubles(), longDoubles(), quads();
#ifdef __SSE2__
  halves();
#endif
  singleRoutines(2.75, -1.25), doubleRoutines(2.75, -1.25), longRoutines(2.75, -1.25), quadRoutines(2.75, -1.25);
  complexes(1 + 2 * I, 3 - I, 2 + I);
  u64 copy, quiet = 0xfff0000000000001;
  SHOW(tagged(&copy, &quiet, 0)); SHOW(copy);
  wideIntegers((_BitInt(80))huge << 9, (unsigned _BitInt(200))huge << 30);
  _Atomic Pair shared;
  pairs(&shared, (Pair)huge * huge);
  return 0;
}
