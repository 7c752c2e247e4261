// The source of the fixtures for processors; versions.test.ts says how they are made.
int total asm("a b,c") = 6;
int helper(int) asm("my \"helper\": {1}");

int subject(int n) {
  int größe[2] = {3, n};
  switch (n) {
  case 0: return total;
  case 1: return helper(n);
  case 2: return größe[total & 1];
  case 3: return n * 1.5;
  }
  return -n;
}
