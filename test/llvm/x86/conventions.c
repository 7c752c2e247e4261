// Calls between two halves of a program, so that each can come from another compiler: -DCALLEE gives one half.
#include <stdarg.h>
#include <stdio.h>

#ifdef CALLEE
#define FUNCTION(head, ...) head { __VA_ARGS__; }
#define CHECK(name, ...)
#else
#define FUNCTION(head, ...) head;
// Each check is a function, so that llc takes over no more than it must. The loop shows a stack pointer that drifts.
#define CHECK(name, ...)                                           \
  __attribute__((constructor)) static void check_##name(void) {    \
    volatile int canary = 77;                                      \
    for (int n = start; n < start + 2; n++) {                      \
      printf(#name " ");                                           \
      __VA_ARGS__;                                                 \
      printf(" %d\n", canary);                                     \
    }                                                              \
  }
static volatile int start = 200;
__attribute__((constructor(101))) static void unbuffer(void) { setbuf(stdout, 0); }
int main(void) {}
#endif

#define BYTES(value) ({ __auto_type v = value; for (unsigned i = 0; i < sizeof v; i++) printf("%02x", ((unsigned char *)&v)[i]); })

// A type as a result, in registers, and on the stack after arguments of both kinds that leave it unaligned.
#define PASSES(name, T, make, combine, show)                                                                           \
  FUNCTION(T name(T a, int n, T b), return combine)                                                                    \
  FUNCTION(T name##_late(long c, long d, long e, long f, long g, double h, double i, double j, double k, double l,     \
                         double m, double o, T a, int n, T b, char p, T q), n += p + g + o; a = combine; b = q; return combine) \
  FUNCTION(T name##_again(T a, int n, T b), T (*volatile f)(T, int, T) = name; return f(b, n, a))                      \
  FUNCTION(T name##_made(int n), return make) \
  CHECK(name##_made, T r = name##_made(n); show) \
  CHECK(name, T a = make; n++; T b = make; n--; T r = name(a, n, b); show)                                             \
  CHECK(name##_late, T a = make; n++; T b = make; n--; T r = name##_late(1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6, 7, a, n, b, -3, a); show) \
  CHECK(name##_again, T a = make; n++; T b = make; n--; T r = name##_again(a, n, b); show)

#define INTEGER(name, T) PASSES(name, T, (T)(n * -0x123456789abcdll), a * b + n + (a < 0) + b / 3, printf("%lld", (long long)(r / 3)))
#define FLOAT(name, T) PASSES(name, T, (T)n / 8, a - b * 2 + n, printf("%.3Lf", (long double)r))
#define VECTOR(name, T, size)                           \
  typedef T name##_t __attribute__((vector_size(size))); \
  PASSES(name, name##_t, ((name##_t){1, 2} + (T)n), a + a - b + (T)n, BYTES(r))
#define PAIR(name, T, U)                \
  typedef struct { T x; U y; } name##_t; \
  PASSES(name, name##_t, ((name##_t){n, n / 2}), ((name##_t){a.x + b.y, a.y - b.x + n}), printf("%g %g", (double)r.x, (double)r.y))

INTEGER(boolean, _Bool)
INTEGER(byte, signed char)
INTEGER(unsigned_byte, unsigned char)
INTEGER(word, short)
INTEGER(quad, long long)
INTEGER(odd, _BitInt(37))
INTEGER(wide, _BitInt(100))
#ifdef __x86_64__
INTEGER(octa, __int128)
FUNCTION(long padded(long a, long b, long c, long d, long e, long f, int g, __int128 h, int i), return g - (h >> 60) * i)
CHECK(padded, printf("%ld", padded(1, 2, 3, 4, 5, 6, n, (__int128)n << 62, 9)))
#endif

#ifdef __SSE2__
FLOAT(half, _Float16)
#endif
FLOAT(single, float)
FLOAT(twice, double)
FLOAT(extended, long double)
FLOAT(quadruple, __float128)
PASSES(complex_single, _Complex float, n + 2.0fi, a + b + n, printf("%g %g", __real__ r, __imag__ r))
PASSES(complex_twice, _Complex double, n + 2.0i, a + b + n, printf("%g %g", __real__ r, __imag__ r))
PASSES(complex_extended, _Complex long double, n + 2.0i, a + b + n, printf("%Lg %Lg", __real__ r, __imag__ r))

VECTOR(two_bytes, char, 2)
VECTOR(four_words, short, 8)
VECTOR(two_singles, float, 8)
VECTOR(bytes, char, 16)
VECTOR(singles, float, 16)
VECTOR(doubles, double, 16)
VECTOR(eight_ints, int, 32)
VECTOR(four_doubles, double, 32)
VECTOR(sixteen_ints, int, 64)

PAIR(chars, char, char)
PAIR(longs, long, long)
PAIR(floats, float, float)
PAIR(mixed, double, int)
PAIR(large, long double, long long)

FUNCTION(double variadic(int n, ...), va_list list, copy; va_start(list, n); va_copy(copy, list); double sum = va_arg(list, double);
         sum += va_arg(list, long long); sum += va_arg(list, long double); sum += va_arg(list, mixed_t).x; return sum + va_arg(copy, double))
CHECK(variadic, printf("%g", variadic(n, n / 4.0f, -5ll * n, 3.5L, (mixed_t){n, 1})))

#define CONVENTION(name, attribute)                                                                                    \
  FUNCTION(__attribute__((attribute)) long long name(int a, long long b, int c, double d, int e), return a - b * c + d * e) \
  FUNCTION(__attribute__((attribute)) large_t name##_large(int a, int b), return (large_t){a, b})                      \
  CHECK(name, printf("%lld", name(n, 2, 3, 4, 5) + n * name(1, n, 3, 4, 5)))                                           \
  CHECK(name##_large, printf("%lld", name##_large(n, 2).y))

#ifdef __x86_64__
CONVENTION(microsoft, ms_abi)
CONVENTION(most, preserve_most)
CONVENTION(none, preserve_none)
#else
CONVENTION(standard, stdcall)
CONVENTION(fast, fastcall)
CONVENTION(method, thiscall)
CONVENTION(registers, regparm(3))
#endif
#ifdef __SSE2__
CONVENTION(vectors, vectorcall)
CONVENTION(many_registers, regcall)
#endif
CONVENTION(plain, cdecl)
