// Loops out of which the vectorizer, and llc's own passes, make masked accesses and intrinsics; and wide vectors in calls.
#include <stdio.h>
#include <stdlib.h>

#define APART __attribute__((noinline))
enum { COUNT = 531 };
static unsigned char bytes[2][4 * COUNT];
static int order[COUNT];

static void report(const char *name, const void *data, int size) {
  unsigned hash = 0;
  for (int i = 0; i < size; i++) hash = hash * 31 + ((const unsigned char *)data)[i];
  printf("%s %x\n", name, hash);
}

#define LOOPS(T, name)                                                                                           \
  APART void name##Masked(T *restrict to, const T *restrict from, const T *restrict other, int n) {              \
    for (int i = 0; i < n; i++) if (from[i] > 40) to[i] = from[i] + other[i];                                    \
  }                                                                                                              \
  APART void name##Gathered(T *restrict to, const T *restrict from, const int *restrict at, int n) {             \
    for (int i = 0; i < n; i++) to[i] += at[i] & 1 ? from[at[i]] : 3;                                            \
  }                                                                                                              \
  APART void name##Scattered(T *restrict to, const T *restrict from, int n) {                                    \
    _Pragma("clang loop vectorize(enable)") for (int i = 0; i < n; i++) if (from[i] < 90) to[7 * i] = from[i];   \
  }                                                                                                              \
  APART void name##Interleaved(T *restrict to, const T *restrict from, int n) {                                  \
    for (int i = 0; i < n; i++) to[3 * i] = from[3 * i + 2], to[3 * i + 1] = from[3 * i] + from[3 * i + 1], to[3 * i + 2] = 1; \
  }                                                                                                              \
  static void name(void) {                                                                                       \
    static T data[3][COUNT];                                                                                     \
    for (int i = 0; i < COUNT; i++) data[1][i] = bytes[0][i] / 2, data[2][i] = bytes[1][i] / 4;                  \
    name##Masked(data[0], data[1], data[2], COUNT), report(#name " masked", data, sizeof data);                  \
    name##Gathered(data[0], data[1], order, COUNT), report(#name " gathered", data, sizeof data);                \
    name##Scattered(data[0], data[1], COUNT / 7), report(#name " scattered", data, sizeof data);                 \
    name##Interleaved(data[0], data[1], COUNT / 3), report(#name " interleaved", data, sizeof data);             \
  }

LOOPS(unsigned char, chars)
LOOPS(short, shorts)
LOOPS(int, ints)
LOOPS(long long, longs)
LOOPS(float, singles)
LOOPS(double, doubles)

APART int distance(const unsigned char *a, const unsigned char *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += abs(a[i] - b[i]);
  return sum;
}

APART int wideDistance(const unsigned char *a, const unsigned char *b, int n) {
  int sum = 0;
#pragma clang loop vectorize_width(64) interleave_count(1)
  for (int i = 0; i < n; i++) sum += abs(a[i] - b[i]);
  return sum;
}

APART unsigned product(const short *a, const short *b, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

APART void pointers(int **restrict to, int **restrict from, int n) {
  for (int i = 0; i < n; i++) if (order[i] & 2) to[i] = from[i] + 1;
}

#if defined __AVX512F__
typedef int Lanes __attribute__((vector_size(64)));
#elif defined __AVX__
typedef int Lanes __attribute__((vector_size(32)));
#else
typedef int Lanes __attribute__((vector_size(16)));
#endif
APART Lanes mix(Lanes a, Lanes b) { return (a > b) & (a * b + 3) | a >> 2; }

int main(void) {
  unsigned state = 1;
  for (int i = 0; i < 8 * COUNT; i++) bytes[i & 1][i / 2] = (state = state * 1664525 + 1013904223) >> 24;
  for (int i = 0; i < COUNT; i++) order[i] = (state = state * 1664525 + 1013904223) % COUNT;
  chars(), shorts(), ints(), longs(), singles(), doubles();
  printf("%d %d\n", distance(bytes[0], bytes[1], COUNT), wideDistance(bytes[0], bytes[1], COUNT));
  printf("%u\n", product((short *)bytes[0], (short *)bytes[1], COUNT));
  static int *to[COUNT], *from[COUNT];
  pointers(to, from, COUNT), report("pointers", to, sizeof to);
  Lanes lanes[2];
  __builtin_memcpy(lanes, bytes, sizeof lanes);
  lanes[0] = mix(lanes[0], mix(lanes[1], lanes[0])), report("lanes", lanes, sizeof lanes);
  return 0;
}
