/* Calls each function of SUBJECTS on edge and pseudo-random inputs; prints a hash of its results and of the memory. */
#include <stdint.h>
#include <stdio.h>

typedef uint64_t Subject(uint64_t, uint64_t, uint64_t, void *);

#define X(name) Subject name;
SUBJECTS
#undef X

static uint64_t state;

static uint64_t next(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static uint64_t input(void) {
  uint64_t r = next(), bit = (uint64_t)1 << (r >> 58 | (r & 8 ? 7 : 0));
  switch (r & 7) {
  case 0: return bit;
  case 1: return bit - 1;
  case 2: return -bit;
  case 3: return (r >> 32 & 7) - 3;
  default: return next();
  }
}

static uint64_t mix(uint64_t hash, uint64_t value) { return (hash << 5 | hash >> 59) * 31 + value; }

__attribute__((noinline)) static void exercise(const char *name, Subject *subject) {
  unsigned long long results = 0, stored = 0;
  state = 88172645463325252u;
  for (int round = 0; round < 200; round++) {
    _Alignas(32) uint64_t memory[32];
    for (int i = 0; i < 32; i++) memory[i] = input();
    uint64_t a = input(), b = input(), c = input();
    results = mix(results, subject(a, b, c, memory));
    for (int i = 0; i < 32; i++) stored = mix(stored, memory[i]);
  }
  printf("%s: results %#llx, memory %#llx\n", name, results, stored);
}

int main(void) {
#define X(name) exercise(#name, name);
  SUBJECTS
}
