#include "device.h"

__attribute__((noinline)) static int collatz(uint n) {
  int steps = 0;
  while (n > 1 && steps < 40) n = n & 1 ? 3 * n + 1 : n / 2, steps++;
  return steps;
}

static int first(const int *values, int wanted) {
  for (int i = 0; i < 6; i++)
    if ((values[i] & 3) == wanted) return i;
  return -1;
}

kernel void choose(global int *out, global const int *in) {
  size_t id = get_global_id(0);
  int x = in[id];
  switch (x & 15) {
    case 0: x = 17; break;
    case 1: case 2: x *= 5;
    case 3: x += collatz(x & 255); break;
    case 4: return;
    case 5: x = -x; break;
    case 9: x ^= in[id + 2]; break;
    default: x >>= 1;
  }
  switch (id % 6) { case 0: x += 4; break; case 1: x += 9; break; case 2: x += 1; break; case 3: x += 77; break; case 4: x -= 3; }
  out[id] = x;
}

kernel void search(global int *out, global const int *in) {
  size_t id = get_global_id(0);
  int own[6];
  for (int i = 0; i < 6; i++) own[i] = in[id + i] >> 2;
  bool found = false;
  int sum = first(id & 1 ? (const int *)own : (const int *)in + id, 2);
  for (int i = 0; i < 5; i++) {
    if (in[i] & 1) continue;
    for (int j = 0; j < (id & 3); j++) {
      if (in[id + j] % 5 == 0) { found = true; goto done; }
      sum += i * j;
    }
  }
done:
  out[id] = found ? sum : ~sum;
}

kernel void both(global int *out, global const int *in) {
  choose(out, in);
  search(out + 100, in);
}
