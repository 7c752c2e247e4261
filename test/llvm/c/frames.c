// What a function can learn of its own frame, its caller's and its thread.
#include <stdio.h>
#define APART __attribute__((noinline))

static __thread int perThread;

APART void *returnAddress(void) { return __builtin_return_address(0); }
APART void *callersReturnAddress(void) { return __builtin_return_address(1); }
APART void *callersFrame(void) { return __builtin_frame_address(1); }

static int isNear(void *a, void *b) { return __builtin_labs((char *)a - (char *)b) < 4096; }

APART void look(void) {
  char local[8];
  void *volatile frame = __builtin_frame_address(0);
  printf("frame %d %d\n", isNear(frame, local), callersFrame() == frame);
  printf("return %d %d\n", isNear(returnAddress(), look), callersReturnAddress() == __builtin_return_address(0));
  printf("thread %d\n", isNear(__builtin_thread_pointer(), &perThread));
}

int main(void) { look(); }
