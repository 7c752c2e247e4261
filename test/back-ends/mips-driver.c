// Calls the functions of the Mips example, and writes their results. It needs no C library.
int sum(int, int), difference(int, int), product(int, int), mixed(int, int), neither(int, int), shifted(int, int),
    halved(int, int), less(int, int), below(int, int), same(int, int), larger(int, int), magnitude(int, int),
    large(int, int), narrow(int, int), divisor(int, int), bits(int, int), total(int *, int), swap(int *, int),
    bytes(int *, int), halves(int *, int);

int (*const on_numbers[])(int, int) = {sum,  difference, product, mixed,  neither,   shifted, halved, less,
                                       below, same,      larger,  magnitude, large, narrow,  divisor, bits};
int (*const on_rows[])(int *, int) = {total, swap, bytes, halves};
int values[] = {0, 1, -1, 200, -70000, 0x1234567};
int results[16 * 36 + 4 * 6];

static void call_kernel(int number, int a, void *b, int c) {
  register int v0 __asm__("$2") = number, a0 __asm__("$4") = a, a2 __asm__("$6") = c;
  register void *a1 __asm__("$5") = b;
  __asm__ volatile("syscall" : "+r"(v0) : "r"(a0), "r"(a1), "r"(a2) : "$7", "memory");
}

void __start(void) {
  int *next = results;
  for (int f = 0; f < 16; f++)
    for (int i = 0; i < 36; i++) *next++ = on_numbers[f](values[i / 6], values[i % 6]);
  for (int f = 0; f < 4; f++)
    for (int count = 0; count < 6; count++) *next++ = on_rows[f](values, count);
  enum { EXIT = 4001, WRITE = 4004 };
  call_kernel(WRITE, 1, results, sizeof results);
  call_kernel(EXIT, 0, 0, 0);
}
