// Under the stack protector, arrays lie above all other locals, and those that never live together still share a slot.
#include <stdio.h>
#define KEEP __attribute__((noinline))
struct Named { long id; char name[24]; };
struct Plain { long a, b, c, d, e, f; };

KEEP void order(void *scalar, void *small, void *inner, void *large, void *plain) {
  printf("%d %d %d %d %d\n", scalar < small, plain < small, small < inner, small < large, plain < large);
}
KEEP void use(void *p) { *(volatile char *)p = 1; }

KEEP void locals(int n) {
  long scalar;
  char small[2];
  struct Named inner;
  struct Plain plain;
  char large[16];
  for (int i = 0; i < n; i++) use(large), use(large + 1), use(small);
  order(&scalar, small, &inner, large, &plain);
}

// The array would share the larger structure's slot, below the scalar.
KEEP void apart(void) {
  long scalar;
  { struct Plain plain; use(&plain); }
  { char large[16]; use(large); printf("%d\n", (char *)&scalar < large); }
}

#define CASE(k) case k: { char buffer[1000]; use(buffer); break; }
KEEP int walk(int n) {
  switch (n & 15) { CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) }
  if (n) { volatile int below = walk(n - 1); return below + 1; }
  return 0;
}

int main(int one, char **words) {
  locals(one);
  apart();
  printf("%d\n", walk(2000));
}
